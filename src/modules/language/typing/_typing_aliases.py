"""Subscripted names from `typing`, and `Generic`."""

import sys
from functools import lru_cache
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]

_ARITIES = {
    **dict.fromkeys(("ByteString", "Hashable", "Sized"), 0),
    **dict.fromkeys(("AsyncContextManager", "AsyncGenerator", "ChainMap", "ContextManager", "DefaultDict", "Dict"), 2),
    **dict.fromkeys(("ItemsView", "Mapping", "MutableMapping", "OrderedDict"), 2),
    **dict.fromkeys(("Coroutine", "Generator"), 3),
}
_DEFAULTS = {
    "Generator": None,
    "AsyncGenerator": None,
    "ContextManager": bool | None,
    "AsyncContextManager": bool | None,
}


class _InUnions:
    """Something that `|` joins to a type."""

    def __or__(self, other: Any) -> Any:
        return typing.Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return typing.Union[other, self]


class _GenericAlias(_InUnions):
    """`head[args]`, where the head is a generic class or one of the module's special names."""

    def __init__(self, head: Any, args: tuple[Any, ...]) -> None:
        self._head = head
        self.__origin__ = head if isinstance(head, type) else getattr(head, "__origin__", head)
        self.__args__ = args
        self.__parameters__ = typing._parameters_of(args)

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self._head, args)

    def _identity(self) -> Any:
        return self.__origin__, self.__args__

    def _shown(self) -> str:
        return _show(self.__args__) or "()"

    def __repr__(self) -> str:
        return f"{typing._type_repr(self._head)}[{self._shown()}]"

    def __eq__(self, other: object) -> Any:
        return self._identity() == other._identity() if isinstance(other, _GenericAlias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __getitem__(self, items: Any) -> Any:
        if self.__origin__ is Generic:
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        return self.copy_with(typing._substitute(self, self.__parameters__, self.__args__, _types(items)))

    def __iter__(self) -> Any:
        yield typing.Unpack[self]

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return typing._instantiate(self, self._head, *args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        if name == "_head" or name.startswith("__") and name not in ("__name__", "__qualname__"):
            raise AttributeError(name)
        return getattr(self._head, name)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> Any:
        if not isinstance(self.__origin__, type):
            raise TypeError(f"Cannot subclass {self!r}")
        return mro_entries(self, bases)

    def __instancecheck__(self, subject: object) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")

    __subclasscheck__ = __instancecheck__

    @property
    def __typing_is_unpacked_typevartuple__(self) -> bool:
        return self._head is typing.Unpack and type(self.__args__[0]).__name__ == "TypeVarTuple"


class _CallableGenericAlias(_GenericAlias):
    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return super().copy_with((*args[0], *args[1:]) if isinstance(args[0], (list, tuple)) else args)

    def _shown(self) -> str:
        return _show(get_args(self))


class _LiteralGenericAlias(_GenericAlias):
    def _identity(self) -> Any:
        return frozenset((arg, type(arg)) for arg in self.__args__)


class _AnnotatedAlias(_GenericAlias):
    def __init__(self, kind: Any, metadata: tuple[Any, ...]) -> None:
        if isinstance(kind, _AnnotatedAlias):
            kind, metadata = kind.__origin__, kind.__metadata__ + metadata
        super().__init__(kind, (kind,))
        self.__origin__ = kind
        self.__metadata__: tuple[Any, ...] = metadata

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return _AnnotatedAlias(args[0], self.__metadata__)

    def _identity(self) -> Any:
        return self.__origin__, self.__metadata__, typing.Annotated

    def __repr__(self) -> str:
        return f"typing.Annotated[{self._shown()}, {', '.join(map(repr, self.__metadata__))}]"


def _show(args: Any) -> str:
    def show(arg: Any) -> Any:
        if isinstance(arg, (list, tuple)):
            return f"[{_show(arg)}]"
        return "NoneType" if arg is type(None) else typing._type_repr(arg)

    return ", ".join(map(show, args))


def _items(items: Any) -> tuple[Any, ...]:
    return items if isinstance(items, tuple) else (items,)


def _types(items: Any) -> tuple[Any, ...]:
    return tuple(map(typing._as_type, _items(items)))


def _check_count(owner: Any, actual: int, least: int, most: int) -> None:
    if most == 0:
        raise TypeError(f"{owner} is not a generic class")
    if not least <= actual <= most:
        excess, expected = ("many", str(most)) if actual > most else ("few", "at least " * (least < most) + str(least))
        raise TypeError(f"Too {excess} arguments for {owner}; actual {actual}, expected {expected}")


def subscript(head: Any, items: Any) -> Any:
    """`head[items]`, for one of the special names."""
    name = head.__name__
    if name == "Literal":
        nested = (item.__args__ if isinstance(item, _LiteralGenericAlias) else (item,) for item in _items(items))
        values = [(value, type(value)) for group in nested for value in group]
        return _LiteralGenericAlias(head, tuple(pair[0] for at, pair in enumerate(values) if pair not in values[:at]))
    if name == "Annotated":
        if len(_items(items)) < 2:
            raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
        return _AnnotatedAlias(typing._as_type(items[0]), items[1:])
    args = _types(items)
    if name == "Callable":
        if len(args) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        return _CallableGenericAlias(head, (*_types(tuple(args[0])), args[1]) if isinstance(args[0], list) else args)
    if name in ("LiteralString", "Never", "NoReturn", "Self", "TypeAlias"):
        raise TypeError(f"{head} is not subscriptable")
    if name in ("Tuple", "Concatenate"):
        return _GenericAlias(head, args)
    if hasattr(head, "__origin__"):
        arity = _ARITIES.get(name, 1)
        _check_count(head, len(args), 1 if name in _DEFAULTS else arity, arity)
        return _GenericAlias(head, args + _types(_DEFAULTS.get(name)) * (arity - len(args)))
    if isinstance(items, tuple):
        demand = (
            "typing.Optional requires a single type." if name == "Optional" else f"{head} accepts only single type."
        )
        raise TypeError(f"{demand} Got {items!r}.")
    return typing.Union[items, None] if name == "Optional" else _GenericAlias(head, args)


def mro_entries(alias: Any, bases: tuple[Any, ...]) -> tuple[type, ...]:
    """The classes that an alias among `bases` stands for. `Generic` goes last, unless a later base brings it."""
    later = bases[[base is alias for base in bases].index(True) + 1 :]
    classes = [base if isinstance(base, type) else getattr(base, "__origin__", None) for base in later]
    is_brought = any(isinstance(base, _GenericAlias) for base in later) or any(
        isinstance(cls, type) and issubclass(cls, Generic) for cls in classes
    )
    origin = alias.__origin__
    if origin is Generic:
        return () if is_brought or any(map(_is_root, bases)) else (Generic,)
    if isinstance(getattr(alias, "_head", None), type):
        return (origin,)
    return (origin,) * (origin not in bases) + (Generic,) * (not is_brought)


def _is_root(cls: Any) -> bool:
    return cls is Generic or isinstance(cls, type) and (cls.__module__, cls.__name__) == ("typing", "Protocol")


def _class_alias(cls: Any, items: Any) -> Any:
    args, parameters = _types(items), getattr(cls, "__parameters__", ())
    if _is_root(cls):
        if not all(hasattr(arg, "__typing_subst__") or get_origin(arg) is typing.Unpack for arg in args):
            raise TypeError(
                f"Parameters to {cls.__name__}[...] must all be type variables or parameter specification variables."
            )
        if len(set(args)) != len(args):
            raise TypeError(f"Parameters to {cls.__name__}[...] must all be unique")
        return _GenericAlias(cls, args)
    return _GenericAlias(cls, typing._substitute(cls, parameters, parameters, args))


_remembered_alias: Any = lru_cache(_class_alias)


class Generic:
    """The base of classes that take type arguments."""

    __slots__ = ()

    def __class_getitem__(cls, items: Any) -> Any:
        try:
            return _remembered_alias(cls, items)
        except TypeError:
            pass  # The items may just be unhashable.
        return _class_alias(cls, items)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        bases = cls.__dict__.get("__orig_bases__", ())
        if Generic in cls.__dict__.get("__orig_bases__", cls.__bases__) and not _is_root(cls):
            raise TypeError("Cannot inherit from plain Generic")
        declared = [base for base in bases if isinstance(base, _GenericAlias) and _is_root(base.__origin__)]
        cls.__parameters__ = typing._parameters_of(tuple(declared or bases))  # type: ignore[attr-defined]


def get_origin(tp: Any) -> Any:
    """What an alias subscripts, or None."""
    if isinstance(tp, _AnnotatedAlias):
        return typing.Annotated
    if isinstance(tp, type):
        return Generic if tp is Generic else None
    return getattr(tp, "__origin__", None)


def get_args(tp: Any) -> tuple[Any, ...]:
    """What an alias is subscripted with."""
    if isinstance(tp, _AnnotatedAlias):
        return tp.__origin__, *tp.__metadata__
    args: Any = () if isinstance(tp, type) else getattr(tp, "__args__", ())
    if not isinstance(tp, _CallableGenericAlias):
        return args
    first = args[0]
    is_open = first is ... or type(first).__name__ == "ParamSpec" or get_origin(first) is typing.Concatenate
    return args if is_open and len(args) == 2 else (list(args[:-1]), args[-1])
