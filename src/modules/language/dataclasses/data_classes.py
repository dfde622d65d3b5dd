"""Classes whose special methods follow from their annotated fields."""
# ruff: noqa: SIM905

import sys as _sys
from abc import update_abstractmethods as _update_abstractmethods
from types import GenericAlias as _GenericAlias
from types import MappingProxyType as _MappingProxyType
from types import MemberDescriptorType as _MemberDescriptorType
from types import SimpleNamespace as _SimpleNamespace
from typing import Any as _Any

_typing: _Any = _sys.modules["typing"]


class FrozenInstanceError(AttributeError):
    pass


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


class _DataclassParams(_SimpleNamespace):
    def __repr__(self) -> str:
        return super().__repr__().replace(", ", ",")


class _Token:
    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text


MISSING: _Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
_FROM_FACTORY = _Token("<factory>")
_FIELD, _CLASS_VARIABLE, _INIT_VARIABLE = map(_Token, ("_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"))
_being_shown: set[int] = set()


class InitVar:
    """Marks an argument of `__init__` that goes to `__post_init__` and is not stored."""

    def __init__(self, type: _Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: _Any) -> _Any:
        return cls(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{_typing._type_repr(self.type)}]"


class Field:
    """The description of one field. `field` makes it."""

    __slots__ = "name type default default_factory init repr hash compare metadata kw_only doc _field_type".split()
    __class_getitem__: _Any = classmethod(_GenericAlias)

    def __init__(self, **settings: _Any) -> None:
        for name in self.__slots__:
            setattr(self, name, settings.get(name))

    def __repr__(self) -> str:
        return f"Field({','.join(f'{name}={getattr(self, name)!r}' for name in self.__slots__)})"

    def __set_name__(self: _Any, owner: type, name: str) -> None:
        if hasattr(type(self.default), "__set_name__"):
            self.default.__set_name__(owner, name)


def field(
    *,
    default: _Any = MISSING,
    default_factory: _Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: _Any = None,
    kw_only: _Any = MISSING,
    doc: str | None = None,
) -> _Any:
    """Describe a field in more detail than a default value can."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    metadata = _MappingProxyType({} if metadata is None else metadata)
    return Field(**locals())


def _is_marked(annotation: _Any, marker: _Any, cls: type) -> bool:
    if isinstance(annotation, str):
        path, annotation = annotation.partition("[")[0].split("."), _sys.modules.get(cls.__module__)
        for name in path:
            annotation = getattr(annotation, name.strip(), None)
    return annotation is marker or type(annotation) is marker or getattr(annotation, "__origin__", None) is marker


def _describe(cls: type, name: str, annotation: _Any, kw_only: bool) -> _Any:
    given = getattr(cls, name, MISSING)
    found: _Any = given
    if not isinstance(given, Field):
        found = field(default=MISSING if isinstance(given, _MemberDescriptorType) else given)
    elif found.default is MISSING:
        delattr(cls, name)
    else:
        setattr(cls, name, found.default)
    found.name, found.type, found._field_type = name, annotation, _FIELD
    if _is_marked(annotation, _typing.ClassVar, cls):
        found._field_type = _CLASS_VARIABLE
    elif _is_marked(annotation, InitVar, cls):
        found._field_type = _INIT_VARIABLE
    elif type(found.default).__hash__ is None:
        raise ValueError(f"mutable default {type(found.default)} for field {name} is not allowed: use default_factory")
    if found._field_type is not _FIELD and found.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if found.kw_only is MISSING:
        found.kw_only = kw_only
    return found


def _gather(cls: type, options: _Any) -> dict[str, _Any]:
    """The fields of the class's bases, then its own."""
    gathered: dict[str, _Any] = {}
    for base in reversed(cls.__mro__[1:]):
        if is_dataclass(base):
            gathered |= base.__dataclass_fields__  # type: ignore[attr-defined]
            if base.__dataclass_params__.frozen != options.frozen:  # type: ignore[attr-defined]
                kinds = ("frozen", "non-frozen") if options.frozen else ("non-frozen", "frozen")
                raise TypeError("cannot inherit {} dataclass from a {} one".format(*kinds))
    annotations, kw_only = _typing._annotations_of(cls), options.kw_only
    for name, annotation in annotations.items():
        if _is_marked(annotation, KW_ONLY, cls):
            kw_only = True
        else:
            gathered[name] = _describe(cls, name, annotation, kw_only)
    for name, value in vars(cls).items():
        if isinstance(value, Field) and name not in annotations:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return gathered


def _default(item: _Any) -> _Any:
    return item.default if item.default_factory is MISSING else _FROM_FACTORY


def _signature(arguments: list[_Any], spell: _Any) -> list[str]:
    keywords = [spell(item) for item in arguments if item.kw_only]
    return [spell(item) for item in arguments if not item.kw_only] + ["*"] * bool(keywords) + keywords


def _init_source(cls: _Any, items: list[_Any], scope: dict[str, _Any]) -> str:
    this = "__dataclass_self__" if "self" in cls.__dataclass_fields__ else "self"
    body, optional = [], None
    for item in items:
        name, default = item.name, _default(item)
        scope[f"_default_{name}"], scope[f"_factory_{name}"] = default, item.default_factory
        if item.init and not item.kw_only:
            if default is MISSING and optional:
                raise TypeError(f"non-default argument {name!r} follows default argument {optional!r}")
            optional = None if default is MISSING else name
        # Without slots, the class attribute serves as the default of a field that is not a parameter.
        is_set = item.init or default is _FROM_FACTORY or default is not MISSING and cls.__dataclass_params__.slots
        if item._field_type is not _FIELD or not is_set:
            continue
        value = name if item.init else f"_default_{name}"
        if default is _FROM_FACTORY:
            value = f"_factory_{name}() if {value} is _default_{name} else {name}"
        is_frozen = cls.__dataclass_params__.frozen
        body.append(f"_store({this}, {name!r}, {value})" if is_frozen else f"{this}.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        passed = ", ".join(item.name for item in items if item._field_type is _INIT_VARIABLE)
        body.append(f"{this}.__post_init__({passed})")
    parameters = _signature(
        [item for item in items if item.init],
        lambda item: item.name + f"=_default_{item.name}" * (_default(item) is not MISSING),
    )
    return f"def __init__({', '.join([this, *parameters])}): {'; '.join(body) or 'pass'}"


def _tuple_source(owner: str, items: list[_Any]) -> str:
    return f"({''.join(f'{owner}.{item.name},' for item in items)})"


def _comparison_source(name: str, test: str) -> str:
    return f"def __{name}__(self, other): return ({test}) if other.__class__ is self.__class__ else NotImplemented"


def _generated_methods(cls: _Any, options: _Any, items: list[_Any]) -> dict[str, _Any]:
    """The methods that loops run through are compiled from source, to be as fast as handwritten ones."""
    scope = {"__name__": cls.__module__, "_store": object.__setattr__, "_hash": hash}
    sources = [_init_source(cls, items, scope)] if options.init else []
    compared = [item for item in fields(cls) if item.compare]
    if options.eq:
        equal = " and ".join(f"self.{item.name} == other.{item.name}" for item in compared)
        sources.append(_comparison_source("eq", f"self is other or {equal or True}"))
    for name, symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items() if options.order else ():
        sources.append(_comparison_source(name, symbol.join(_tuple_source(it, compared) for it in ("self", "other"))))
    if options.unsafe_hash or options.eq and options.frozen:
        hashed = [item for item in fields(cls) if (item.compare if item.hash is None else item.hash)]
        sources.append(f"def __hash__(self): return _hash({_tuple_source('self', hashed)})")
    if options.repr:
        shown = ", ".join(f"{item.name}={{self.{item.name}!r}}" for item in fields(cls) if item.repr)
        sources.append(f"def __repr__(self): return f'{{self.__class__.__qualname__}}({shown})'")
    methods: dict[str, _Any] = {}
    exec("\n".join(sources), scope, methods)  # noqa: S102
    if options.init:
        methods["__init__"].__annotations__ = {item.name: item.type for item in items if item.init} | {"return": None}
    if options.repr:
        methods["__repr__"] = _guarded(methods["__repr__"])
    if options.frozen:
        methods["__setattr__"] = _refusal(cls, "__setattr__", "assign to")
        methods["__delattr__"] = _refusal(cls, "__delattr__", "delete")
    return methods


def _guarded(show: _Any) -> _Any:
    """A `__repr__` that survives an instance that contains itself."""

    def __repr__(self: _Any) -> _Any:
        key = id(self)
        if key in _being_shown:
            return "..."
        _being_shown.add(key)
        try:
            return show(self)
        finally:
            _being_shown.discard(key)

    return __repr__


def _refusal(cls: _Any, method: str, verb: str) -> _Any:
    def refuse(self: _Any, name: str, *value: _Any) -> None:
        # A subclass that is not a data class may have attributes of its own.
        if "__dataclass_fields__" in vars(type(self)) or name in cls.__dataclass_fields__:
            raise FrozenInstanceError(f"cannot {verb} field {name!r}")
        getattr(object, method)(self, name, *value)

    return refuse


def _add_methods(cls: _Any, options: _Any, items: list[_Any]) -> None:
    own = vars(cls)
    # A class that defines only `__eq__` has been given a `__hash__` of None.
    has_hash = "__hash__" in own and not (own["__hash__"] is None and "__eq__" in own)
    for name, method in _generated_methods(cls, options, items).items():
        method.__name__, method.__qualname__ = name, f"{cls.__qualname__}.{name}"
        if not (has_hash if name == "__hash__" else name in own):
            setattr(cls, name, method)
        elif name not in ("__init__", "__repr__", "__eq__") and (name != "__hash__" or options.unsafe_hash):
            advice = ". Consider using functools.total_ordering" * (len(name) == len("__lt__"))
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")
    if options.eq and "__hash__" not in own:
        cls.__hash__ = None
    if "__replace__" not in own:
        cls.__replace__ = replace


def _documented(item: _Any) -> str:
    kind = _typing._type_repr(item.type).replace("typing.", "")
    return f"{item.name}: {kind}" + ("" if _default(item) is MISSING else f" = {_default(item)!r}")


def _build(cls: _Any, options: _Any) -> _Any:
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    if options.weakref_slot and not options.slots:
        raise TypeError("weakref_slot is True but slots is False")
    cls.__dataclass_params__, cls.__dataclass_fields__ = options, _gather(cls, options)
    items = [item for item in cls.__dataclass_fields__.values() if item._field_type is not _CLASS_VARIABLE]
    _add_methods(cls, options, items)
    arguments = [item for item in items if item.init]
    if not cls.__doc__:
        cls.__doc__ = f"{cls.__name__}({', '.join(_signature(arguments, _documented))})"
    if options.match_args and "__match_args__" not in vars(cls):
        cls.__match_args__ = tuple(item.name for item in arguments if not item.kw_only)  # type: ignore[misc]
    if options.slots:
        from _dataclasses_slots import with_slots

        cls = with_slots(cls, [item.name for item in fields(cls)], options)
    return _update_abstractmethods(cls)


def dataclass(
    cls: _Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> _Any:
    """Give a class `__init__`, `__repr__`, `__eq__` and more, from its annotations."""
    settings = dict(locals())
    del settings["cls"]
    options = _DataclassParams(**settings)
    return (lambda decorated: _build(decorated, options)) if cls is None else _build(cls, options)


def is_dataclass(obj: _Any) -> bool:
    """Whether it is a data class or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: _Any) -> tuple[_Any, ...]:
    """The fields of a data class, in order."""
    if not hasattr(class_or_instance, "__dataclass_fields__"):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([item for item in class_or_instance.__dataclass_fields__.values() if item._field_type is _FIELD])


def replace(obj: _Any, /, **changes: _Any) -> _Any:
    """A new instance with some fields changed."""
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError("replace() should be called on dataclass instances")
    for name, item in obj.__dataclass_fields__.items():
        if name in changes:
            if not item.init:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif item._field_type is _INIT_VARIABLE and item.default is MISSING:
            raise TypeError(f"InitVar {name!r} must be specified with replace()")
        elif item.init and item._field_type is not _CLASS_VARIABLE:
            changes[name] = getattr(obj, name)
    return obj.__class__(**changes)
