"""Reading annotations as values, as forward references or as strings."""

import builtins as _builtins
import sys as _sys
import types as _types
from typing import Any as _Any

_typing: _Any = _sys.modules["typing"]
_VALUE, _FORWARDREF, _STRING = 1, 3, 4


def _namespaces(owner: _Any) -> tuple[dict[str, _Any], dict[str, _Any]]:
    """The globals and locals in which an object's annotations were written."""
    parameters = {parameter.__name__: parameter for parameter in getattr(owner, "__type_params__", ())}
    if isinstance(owner, _types.ModuleType):
        return vars(owner), {}
    if isinstance(owner, type):
        return getattr(_sys.modules.get(owner.__module__), "__dict__", {}), parameters | dict(vars(owner))
    while hasattr(owner, "__wrapped__"):
        owner = owner.__wrapped__
    return getattr(owner, "__globals__", {}), parameters


class ForwardRef:
    """The text of an annotation that has not been evaluated."""

    def __init__(self, arg: str, *, module: _Any = None, owner: _Any = None, is_class: bool = False) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__forward_arg__, self.__forward_module__ = arg, module
        self.__owner__, self.__forward_is_class__ = owner, is_class

    def evaluate(self, *, globals: _Any = None, locals: _Any = None, owner: _Any = None) -> _Any:
        module = _sys.modules.get(self.__forward_module__)
        own_globals, own_locals = _namespaces(module or owner or self.__owner__)
        scopes = own_globals if globals is None else globals, own_locals if locals is None else locals
        return eval(self.__forward_arg__, *scopes)

    def __eq__(self, other: object) -> _Any:
        if not isinstance(other, ForwardRef):
            return NotImplemented
        return (self.__forward_arg__, self.__forward_module__) == (other.__forward_arg__, other.__forward_module__)

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)

    def __or__(self, other: _Any) -> _Any:
        return _typing.Union[self, other]

    def __ror__(self, other: _Any) -> _Any:
        return _typing.Union[other, self]

    def __repr__(self) -> str:
        details = {"module": self.__forward_module__, "is_class": self.__forward_is_class__, "owner": self.__owner__}
        return f"ForwardRef({self.__forward_arg__!r}{''.join(f', {k}={v!r}' for k, v in details.items() if v)})"


class _Unknown(ForwardRef):
    """Stands in for a name while an annotation runs, and records what is done with it."""

    def _grown(self, text: str) -> _Any:
        return _Unknown(text, owner=self.__owner__, is_class=self.__forward_is_class__)

    def __getitem__(self, items: _Any) -> _Any:
        shown = ", ".join(map(_source, items if isinstance(items, tuple) and items else (items,)))
        return self._grown(f"{self.__forward_arg__}[{shown}]")

    def __getattr__(self, name: str) -> _Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._grown(f"{self.__forward_arg__}.{name}")

    def __call__(self, *args: _Any, **kwargs: _Any) -> _Any:
        shown = [*map(_source, args), *(f"{name}={_source(value)}" for name, value in kwargs.items())]
        return self._grown(f"{self.__forward_arg__}({', '.join(shown)})")

    def __iter__(self) -> _Any:
        yield self._grown(f"*{self.__forward_arg__}")

    def __or__(self, other: _Any) -> _Any:
        return self._grown(f"{self.__forward_arg__} | {_source(other)}")

    def __ror__(self, other: _Any) -> _Any:
        return self._grown(f"{_source(other)} | {self.__forward_arg__}")


def _source(value: _Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_source, value))}]"
    return value.__forward_arg__ if isinstance(value, _Unknown) else type_repr(value)


def _run_with_unknowns(function: _Any, owner: _Any, hides_everything: bool) -> _Any:
    """Call a copy of the function in which each name that is missing, or every name, is an `_Unknown`."""

    def unknown(name: str) -> _Any:
        return _Unknown(name, owner=owner, is_class=isinstance(owner, type))

    def enclosed(name: str, cell: _Any) -> _Any:
        if name == "__classdict__":
            return _types.CellType({}) if hides_everything else cell
        is_hidden = hides_everything and not name.startswith("__")
        return _types.CellType(unknown(name)) if is_hidden or cell == _types.CellType() else cell

    scope = dict(function.__globals__)
    if hides_everything:
        scope = {name: unknown(name) for name in (*scope, *vars(_builtins))}
    cells = tuple(map(enclosed, function.__code__.co_freevars, function.__closure__ or (), strict=True))
    copy = _types.FunctionType(function.__code__, scope, closure=cells)
    while True:
        try:
            return copy(_VALUE)
        except NameError as error:
            if error.name is None or error.name in scope:
                raise
            scope[error.name] = unknown(error.name)


def type_repr(value: _Any) -> str:
    """A type as an annotation would spell it."""
    return value.__qualname__ if isinstance(value, _types.FunctionType) else _typing._type_repr(value)


def annotations_to_string(annotations: dict[str, _Any]) -> dict[str, str]:
    return {name: value if isinstance(value, str) else _source(value) for name, value in annotations.items()}


def call_evaluate_function(evaluate: _Any, format: int, *, owner: _Any = None) -> _Any:
    if format not in (_VALUE, _FORWARDREF, _STRING):
        raise ValueError(f"Unsupported format {format!r}")
    if evaluate is None or format == _VALUE:
        return evaluate and evaluate(_VALUE)
    result = _run_with_unknowns(evaluate, owner, format == _STRING)
    if format == _FORWARDREF:
        return result
    return annotations_to_string(result) if isinstance(result, dict) else _source(result)


call_annotate_function = call_evaluate_function


def get_annotate_from_class_namespace(obj: _Any) -> _Any:
    return obj.get("__annotate__", obj.get("__annotate_func__"))


def _with_forward_references(obj: _Any) -> _Any:
    return call_annotate_function(obj.__annotate__, _FORWARDREF, owner=obj)


def get_annotations(
    obj: _Any, *, globals: _Any = None, locals: _Any = None, eval_str: bool = False, format: int = _VALUE
) -> dict[str, _Any]:
    """A new dictionary of the annotations of a function, class or module."""
    if eval_str and format != _VALUE:
        raise ValueError("eval_str=True is only supported with format=Format.VALUE")
    if not (callable(obj) or hasattr(type(obj), "__annotations__") or hasattr(obj, "__annotations__")):
        raise TypeError(f"{obj!r} does not have annotations")
    if format not in (_VALUE, _FORWARDREF) and getattr(obj, "__annotate__", None):
        return dict(call_annotate_function(obj.__annotate__, format, owner=obj))
    try:
        annotations = dict(getattr(obj, "__annotations__", None) or {})
    except NameError:
        if format == _VALUE:
            raise
        return dict(_with_forward_references(obj))
    for name, text in annotations.items():
        if eval_str and isinstance(text, str):
            annotations[name] = ForwardRef(text, owner=obj).evaluate(globals=globals, locals=locals)
    return annotations_to_string(annotations) if format == _STRING else annotations
