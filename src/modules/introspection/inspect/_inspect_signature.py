"""The parts of inspect that describe parameters."""

import inspect
from collections import OrderedDict, namedtuple
from collections.abc import Iterable
from enum import IntEnum
from types import MappingProxyType
from typing import Any

FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")


class _empty:
    """Stands for a default or annotation that is not there."""

    __module__ = "inspect"


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    @property
    def description(self) -> str:
        words = "positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword"
        return words[self]


_ONLY_POSITION, _EITHER, _STAR, _ONLY_KEYWORD, _STARS = _ParameterKind


def _annotation_text(annotation: Any) -> str:
    if not isinstance(annotation, type):
        return repr(annotation).replace("typing.", "")
    return f"{annotation.__module__}.{annotation.__qualname__}".removeprefix("builtins.")


class Parameter:
    __module__ = "inspect"
    empty = _empty
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind

    def __init__(self, name: str, kind: int, *, default: Any = _empty, annotation: Any = _empty) -> None:
        self.name, self.kind, self.default, self.annotation = name, _ParameterKind(kind), default, annotation
        if default is not _empty and kind in (_STAR, _STARS):
            raise ValueError(f"{self.kind.description} parameters cannot have default values")
        if not name.isidentifier():
            raise ValueError(f"{name!r} is not a valid parameter name")

    def replace(self, **changes: Any) -> "Parameter":
        return type(self)(**vars(self) | changes)

    __replace__ = replace

    def __str__(self) -> str:
        text = {_STAR: "*", _STARS: "**"}.get(self.kind, "") + self.name
        if self.annotation is not _empty:
            text += ": " + _annotation_text(self.annotation)
        if self.default is not _empty:
            text += ("=" if self.annotation is _empty else " = ") + repr(self.default)
        return text

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.kind))


class BoundArguments:
    __module__ = "inspect"

    def __init__(self, signature: "Signature", arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _split(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        positional: list[Any] = []
        keywords: dict[str, Any] = {}
        has_gap = False
        for name, parameter in self.signature.parameters.items():
            if name not in self.arguments:
                has_gap = True
            elif parameter.kind == _STARS:
                keywords.update(self.arguments[name])
            elif has_gap or parameter.kind == _ONLY_KEYWORD:
                keywords[name] = self.arguments[name]
            else:
                positional += self.arguments[name] if parameter.kind == _STAR else [self.arguments[name]]
        return tuple(positional), keywords

    @property
    def args(self) -> tuple[Any, ...]:
        return self._split()[0]

    @property
    def kwargs(self) -> dict[str, Any]:
        return self._split()[1]

    def apply_defaults(self) -> None:
        given = self.arguments
        nothing: dict[int, Any] = {_STAR: (), _STARS: {}}
        filled = {
            it.name: given.get(it.name, nothing.get(it.kind, it.default)) for it in self.signature.parameters.values()
        }
        self.arguments = {name: value for name, value in filled.items() if name in given or value is not _empty}

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, BoundArguments) else NotImplemented

    def __repr__(self) -> str:
        return f"<BoundArguments ({', '.join(f'{name}={value!r}' for name, value in self.arguments.items())})>"


class Signature:
    __module__ = "inspect"
    empty = _empty

    def __init__(self, parameters: Iterable[Parameter] | None = None, *, return_annotation: Any = _empty) -> None:
        by_name: OrderedDict[str, Parameter] = OrderedDict()
        previous = None
        for parameter in parameters or ():
            if previous and parameter.kind < previous.kind:
                order = f"{previous.kind.description} parameter before {parameter.kind.description} parameter"
                raise ValueError(f"wrong parameter order: {order}")
            if previous and parameter.kind < _STAR and parameter.default is _empty and previous.default is not _empty:
                raise ValueError("non-default argument follows default argument")
            if parameter.name in by_name:
                raise ValueError(f"duplicate parameter name: {parameter.name!r}")
            by_name[parameter.name] = previous = parameter
        self.parameters, self.return_annotation = MappingProxyType(by_name), return_annotation

    @classmethod
    def from_callable(cls, obj: Any, **options: Any) -> "Signature":
        found = signature(obj, **options)
        return cls(found.parameters.values(), return_annotation=found.return_annotation)

    def replace(self, **changes: Any) -> "Signature":
        current = {"parameters": self.parameters.values(), "return_annotation": self.return_annotation}
        return type(self)(**current | changes)

    __replace__ = replace

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(list(args), kwargs, allow_missing=False)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(list(args), kwargs, allow_missing=True)

    def _bind(self, values: list[Any], keywords: dict[str, Any], allow_missing: bool) -> BoundArguments:
        arguments: dict[str, Any] = {}
        for name, parameter in self.parameters.items():
            kind = parameter.kind
            if values and kind == _STAR:
                arguments[name], values = tuple(values), []
            elif values and kind < _STAR:
                if kind == _EITHER and name in keywords:
                    raise TypeError(f"multiple values for argument {name!r}")
                arguments[name] = values.pop(0)
            elif values:
                break
            elif keywords and kind == _STARS:
                arguments[name], keywords = keywords, {}
            elif name in keywords and kind in (_EITHER, _ONLY_KEYWORD):
                arguments[name] = keywords.pop(name)
            elif parameter.default is _empty and kind not in (_STAR, _STARS) and not allow_missing:
                raise TypeError(f"missing a required {'keyword-only ' * (kind == _ONLY_KEYWORD)}argument: {name!r}")
        if values:
            raise TypeError("too many positional arguments")
        if keywords:
            raise TypeError(f"got an unexpected keyword argument {next(iter(keywords))!r}")
        return BoundArguments(self, arguments)

    def __str__(self) -> str:
        parts, kinds = [str(it) for it in self.parameters.values()], [it.kind for it in self.parameters.values()]
        if _ONLY_KEYWORD in kinds and _STAR not in kinds:
            parts.insert(kinds.index(_ONLY_KEYWORD), "*")
        if _ONLY_POSITION in kinds:
            parts.insert(kinds.count(_ONLY_POSITION), "/")
        result = "" if self.return_annotation is _empty else " -> " + _annotation_text(self.return_annotation)
        return f"({', '.join(parts)}){result}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Signature):
            return NotImplemented
        same_parameters = list(self.parameters.values()) == list(other.parameters.values())
        return same_parameters and bool(self.return_annotation == other.return_annotation)

    def __hash__(self) -> int:
        return hash(tuple(self.parameters))


def _of_function(function: Any, **evaluation: Any) -> Signature:
    code, annotations = function.__code__, inspect.get_annotations(function, **evaluation)
    names, count = code.co_varnames, code.co_argcount
    defaults = dict(zip(reversed(names[:count]), reversed(function.__defaults__ or ()))) | (
        function.__kwdefaults__ or {}
    )
    kinds = [_ONLY_POSITION] * code.co_posonlyargcount + [_EITHER] * (count - code.co_posonlyargcount)
    kinds += [_ONLY_KEYWORD] * code.co_kwonlyargcount
    kinds += [
        kind for kind, flag in [(_STAR, inspect.CO_VARARGS), (_STARS, inspect.CO_VARKEYWORDS)] if code.co_flags & flag
    ]
    parameters = [
        Parameter(name, kind, default=defaults.get(name, _empty), annotation=annotations.get(name, _empty))
        for name, kind in sorted(zip(names, kinds), key=lambda pair: pair[1])
    ]
    return Signature(parameters, return_annotation=annotations.get("return", _empty))


def _without_receiver(whole: Signature) -> Signature:
    parameters = list(whole.parameters.values())
    if not parameters or parameters[0].kind > _STAR:
        raise ValueError("invalid method signature")
    return whole if parameters[0].kind == _STAR else whole.replace(parameters=parameters[1:])


def _after_partial(whole: Signature, partial: Any) -> Signature:
    given = whole.bind_partial(*partial.args, **partial.keywords).arguments
    parameters, after_keyword = [], False
    for name, parameter in whole.parameters.items():
        if name in partial.keywords and parameter.kind in (_EITHER, _ONLY_KEYWORD):
            after_keyword |= parameter.kind == _EITHER
            parameters.append(parameter.replace(kind=_ONLY_KEYWORD, default=given[name]))
        elif after_keyword and parameter.kind == _EITHER:
            parameters.append(parameter.replace(kind=_ONLY_KEYWORD))
        elif not (after_keyword if parameter.kind == _STAR else name in given and parameter.kind < _STAR):
            parameters.append(parameter)
    return whole.replace(parameters=parameters)


def _constructor(cls: type) -> Any:
    methods = [getattr(base, name) for base in cls.__mro__ for name in ("__new__", "__init__") if name in vars(base)]
    return next(filter(inspect.isfunction, [type(cls).__call__, *methods]), None)


def signature(obj: Any, *, follow_wrapped: bool = True, **evaluation: Any) -> Signature:
    """Describe the parameters of anything callable that is written in Python."""
    import functools

    def of(inner: Any) -> Signature:
        return signature(inner, follow_wrapped=follow_wrapped, **evaluation)

    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if inspect.ismethod(obj):
        return _without_receiver(of(obj.__func__))
    if isinstance(declared := getattr(obj, "__signature__", None), Signature):
        return declared
    if follow_wrapped and (inner := inspect.unwrap(obj, stop=lambda it: hasattr(it, "__signature__"))) is not obj:
        return of(inner)
    if inspect.isfunction(obj):
        return _of_function(obj, **evaluation)
    if isinstance(obj, functools.partial):
        return _after_partial(of(obj.func), obj)
    if inspect.isfunction(method := _constructor(obj) if isinstance(obj, type) else type(obj).__call__):
        return _without_receiver(of(method))
    if isinstance(obj, type) and issubclass(obj, tuple) and hasattr(obj, "_field_defaults"):
        return _of_named_tuple(obj)
    if isinstance(obj, type) and not any("__new__" in vars(base) for base in obj.__mro__[:-1]):
        return Signature()
    raise ValueError(f"no signature found for builtin {obj!r}")


def _of_named_tuple(record: Any) -> Signature:
    defaults, kinds = record._field_defaults, record.__annotations__
    return Signature(
        [
            Parameter(name, _EITHER, default=defaults.get(name, _empty), annotation=kinds.get(name, _empty))
            for name in record._fields
        ]
    )


def getfullargspec(func: Any) -> FullArgSpec:
    whole = signature(
        inspect.getattr_static(func, "__init__") if isinstance(func, type) else getattr(func, "__func__", func),
        follow_wrapped=False,
    )

    def of_kind(*kinds: int) -> list[Parameter]:
        return [it for it in whole.parameters.values() if it.kind in kinds]

    positional, keyword_only = of_kind(_ONLY_POSITION, _EITHER), of_kind(_ONLY_KEYWORD)
    annotations = {"return": whole.return_annotation} | {it.name: it.annotation for it in whole.parameters.values()}
    return FullArgSpec(
        args=[it.name for it in positional],
        varargs=next((it.name for it in of_kind(_STAR)), None),
        varkw=next((it.name for it in of_kind(_STARS)), None),
        defaults=tuple(it.default for it in positional if it.default is not _empty) or None,
        kwonlyargs=[it.name for it in keyword_only],
        kwonlydefaults={it.name: it.default for it in keyword_only if it.default is not _empty} or None,
        annotations={name: it for name, it in annotations.items() if it is not _empty},
    )


def getcallargs(func: Any, /, *positional: Any, **named: Any) -> dict[str, Any]:
    """Return the value that each parameter would have in this call."""
    if inspect.ismethod(func):
        func, positional = func.__func__, (func.__self__, *positional)
    bound = signature(func, follow_wrapped=False).bind(*positional, **named)
    bound.apply_defaults()
    return dict(bound.arguments)
