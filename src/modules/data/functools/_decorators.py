"""The decorators of `functools` that run when a class or function is defined."""

from __future__ import annotations

from functools import Placeholder, partial, update_wrapper  # type: ignore[attr-defined]
from types import MappingProxyType, UnionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Each comparison as (is it true for a smaller left side, is it true for equal sides).
_ORDERINGS = {"__lt__": (True, False), "__le__": (True, True), "__gt__": (False, False), "__ge__": (False, True)}


def _derived_comparison(name: str, root: str) -> Callable[[Any, Any], Any]:
    (wants_less, wants_equal), (root_less, root_equal) = _ORDERINGS[name], _ORDERINGS[root]
    is_opposite = wants_less != root_less
    includes_equal = root_equal != is_opposite

    def compare(self: Any, other: Any) -> Any:
        answer = getattr(type(self), root)(self, other)
        if answer is NotImplemented:
            return answer
        if is_opposite:
            answer = not answer
        if includes_equal == wants_equal:
            return answer
        return (answer or self == other) if wants_equal else (answer and self != other)

    compare.__name__ = name
    return compare


def total_ordering(cls: type) -> type:
    """Fill in a class's missing comparisons from `__eq__` and one of the four others."""
    defined = [name for name in _ORDERINGS if getattr(cls, name) is not getattr(object, name)]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS:
        if name not in defined:
            setattr(cls, name, _derived_comparison(name, defined[0]))
    return cls


class partialmethod:
    """A method with some of its arguments given in advance."""

    __module__ = "functools"

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"the first argument {func!r} must be a callable or a descriptor")
        if args and args[-1] is Placeholder:
            raise TypeError("trailing Placeholders are not allowed")
        if isinstance(func, partialmethod):
            merged = partial(partial(print, *func.args, **func.keywords), *args, **keywords)
            func, args, keywords = func.func, merged.args, merged.keywords
        self.func: Any = func
        self.args: tuple[Any, ...] = args
        self.keywords: dict[str, Any] = keywords

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else self.func
        if bound is not self.func:
            return partial(bound, *self.args, **self.keywords)

        def method(receiver: Any, /, *args: Any, **keywords: Any) -> Any:
            return partial(self.func, receiver, *self.args, **self.keywords)(*args, **keywords)

        return method.__get__(instance, owner)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    def __repr__(self) -> str:
        shown = [*map(repr, (self.func, *self.args)), *(f"{name}={value!r}" for name, value in self.keywords.items())]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"


def _classes_in(annotation: Any) -> tuple[type, ...]:
    """The classes that a class or a union stands for; none for anything else."""
    members = annotation.__args__ if isinstance(annotation, UnionType) else (annotation,)
    return members if all(isinstance(member, type) for member in members) else ()


def _closest(cls: type, registered: dict[type, Any]) -> type:
    """The registered class that fits best. An abstract one ranks just after the last base that brings it in."""

    def rank(candidate: type) -> tuple[int, bool]:
        if candidate in cls.__mro__:
            return cls.__mro__.index(candidate), False
        return max(at for at, base in enumerate(cls.__mro__[:-1]) if issubclass(base, candidate)), True

    fitting = [candidate for candidate in registered if issubclass(cls, candidate)]
    if cls is object or cls in registered:
        return cls
    narrowest = [wide for wide in fitting if not any(it is not wide and issubclass(it, wide) for it in fitting)]
    best, *others = sorted(narrowest or fitting, key=rank)
    if others and rank(best) == rank(others[0]):
        raise RuntimeError(f"Ambiguous dispatch: {best} or {others[0]}")
    return best


def singledispatch(func: Any) -> Any:
    """Make a function that picks an implementation by the class of its first argument."""
    from abc import get_cache_token

    registry: dict[type, Any] = {object: func}
    chosen: dict[type, Any] = {}
    token = get_cache_token()

    def dispatch(cls: type) -> Any:
        nonlocal token
        if token != get_cache_token():
            token = get_cache_token()
            chosen.clear()
        if cls not in chosen:
            chosen[cls] = registry[_closest(cls, registry)]
        return chosen[cls]

    def register(cls: Any, func: Any = None) -> Any:
        classes = _classes_in(cls)
        if classes and func is None:
            return partial(register, cls)
        if not classes:
            func, classes = cls, _annotated_classes(cls, func)
        registry.update(dict.fromkeys(classes, func))
        chosen.clear()
        return func

    def wrapper(*args: Any, **keywords: Any) -> Any:
        if not args:
            name = getattr(func, "__name__", "singledispatch function")
            raise TypeError(f"{name} requires at least 1 positional argument")
        return dispatch(args[0].__class__)(*args, **keywords)

    vars(wrapper).update(register=register, dispatch=dispatch, registry=MappingProxyType(registry))
    return update_wrapper(wrapper, func)


def _annotated_classes(function: Any, extra: Any) -> tuple[type, ...]:
    if extra is not None:
        raise TypeError(f"Invalid first argument to `register()`. {function!r} is not a class or union type.")
    plain = getattr(function, "__func__", function)
    if not getattr(plain, "__annotations__", None):
        advice = "Use either `@register(some_class)` or plain `@register` on an annotated function."
        raise TypeError(f"Invalid first argument to `register()`: {function!r}. {advice}")
    name, annotation = next(iter(plain.__annotations__.items()))
    if isinstance(annotation, str):
        annotation = eval(annotation, plain.__globals__)
    classes = _classes_in(type(None) if annotation is None else annotation)
    if not classes:
        raise TypeError(f"Invalid annotation for {name!r}. {annotation!r} is not a class.")
    return classes


class singledispatchmethod:
    """A method that picks an implementation by the class of its first argument after `self`."""

    __module__ = "functools"

    def __init__(self, func: Any) -> None:
        if not callable(func) and not hasattr(func, "__get__"):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func = func
        self.dispatcher = singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        return self.dispatcher.register(cls, method)

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        def method(*args: Any, **keywords: Any) -> Any:
            if not args:
                raise TypeError(f"{method.__name__} requires at least 1 positional argument")
            return self.dispatcher.dispatch(args[0].__class__).__get__(instance, owner)(*args, **keywords)

        vars(method)["register"] = self.register
        return update_wrapper(method, self.func)

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)
