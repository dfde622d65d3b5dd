"""Classes whose instances are a fixed set of named constants."""
# ruff: noqa: SIM905

import sys as _sys
import types as _types
from builtins import property as _property
from typing import Any as _Any

_UNSET: _Any = object()
_SETTINGS = "_order_ _ignore_ _missing_ _generate_next_value_ _numeric_repr_ _add_alias_ _add_value_alias_".split()
_OPERATORS = "__or__ __and__ __xor__ __ror__ __rand__ __rxor__ __invert__".split()


class auto:
    """Stands for the next value."""

    def __init__(self, value: _Any = _UNSET) -> None:
        self.value = value


class member:
    """Makes something a member that otherwise would not be."""

    def __init__(self, value: _Any) -> None:
        self.value = value


class nonmember:
    """Keeps something from becoming a member."""

    def __init__(self, value: _Any) -> None:
        self.value = value


class EnumDict(dict):
    """The namespace of an enumeration's body, which notes the members as they are assigned."""

    def __init__(self, cls_name: str | None = None) -> None:
        self._class_name = cls_name
        self._members: dict[str, _Any] = {}
        self._ignored: list[str] = []
        self._next_value: _Any = None

    @_property
    def member_names(self) -> list[str]:
        return list(self._members)

    def __setitem__(self, name: str, value: _Any) -> None:
        if name.startswith(("__", f"_{self._class_name}__")) or name in self._ignored:
            pass
        elif len(name) > 2 and name[0] == name[-1] == "_":
            self._note_setting(name, value)
        elif name in self._members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        elif isinstance(value, nonmember):
            value = value.value
        elif not self._is_helper(value):
            value = self._members[name] = self._filled(name, value.value if isinstance(value, member) else value)
        super().__setitem__(name, value)

    def update(self, *args: _Any, **kwargs: _Any) -> None:
        for name, value in dict(*args, **kwargs).items():
            self[name] = value

    def _note_setting(self, name: str, value: _Any) -> None:
        if name not in _SETTINGS and not name.startswith("_repr_"):
            raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        if name == "_generate_next_value_":
            self._next_value = value
        elif name == "_ignore_":
            self._ignored = _names_in(value)

    def _is_helper(self, value: _Any) -> bool:
        """Methods, other descriptors and nested classes are not members."""
        if isinstance(value, type):
            return f".{value.__qualname__}".endswith(f".{self._class_name}.{value.__name__}")
        return hasattr(value, "__get__") or hasattr(value, "__set__") or hasattr(value, "__delete__")

    def _filled(self, name: str, value: _Any) -> _Any:
        if type(value) is tuple:
            return tuple([self._filled(name, item) for item in value])
        if isinstance(value, auto) and value.value is _UNSET:
            value.value = self._next_value(name, 1, len(self._members), list(self._members.values()))
        return value.value if isinstance(value, auto) else value


def _names_in(names: _Any) -> list[_Any]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def _is_flag(cls: _Any) -> bool:
    return hasattr(cls, "_boundary_")


def _data_type(cls: _Any) -> _Any:
    """The mixed-in class that members are also instances of, such as `int`."""
    mixins = [base for base in cls.__mro__[:-1] if not isinstance(base, EnumType)]
    has_data = [any({"__new__", "__dataclass_fields__"} & set(vars(it)) for it in base.__mro__[:-1]) for base in mixins]
    return mixins[has_data.index(True)] if any(has_data) else object


class EnumType(type):
    """The metaclass of enumerations."""

    @classmethod
    def __prepare__(mcs, name: str, bases: tuple[_Any, ...], /, **kwds: _Any) -> _Any:
        for base in bases:
            if isinstance(base, EnumType) and base._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        if bases and not isinstance(bases[-1], EnumType):
            raise TypeError(
                "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] enum_type)`"
            )
        body = EnumDict(name)
        body._next_value = bases[-1]._generate_next_value_ if bases else None
        return body

    def __new__(mcs, name: str, bases: tuple[_Any, ...], body: _Any, *, boundary: _Any = None, **kwds: _Any) -> _Any:
        skipped = {*body._members, *body._ignored, "_ignore_", "_order_"}
        attributes = {key: value for key, value in body.items() if key not in skipped}
        attributes |= {"_member_names_": [], "_member_map_": {}, "_value2member_map_": {}}
        if boundary is not None:
            attributes["_boundary_"] = boundary
        cls: _Any = super().__new__(mcs, name, bases, attributes, **kwds)
        cls._member_type_ = _data_type(cls)
        if bases:
            _settle_methods(cls, bases[-1])
        for key, value in body._members.items():
            _add_member(cls, key, value)
        if "_order_" in body and _names_in(body["_order_"]) != cls._member_names_:
            raise TypeError(
                f"member order does not match _order_:\n  {cls._member_names_}\n  {_names_in(body['_order_'])}"
            )
        return cls

    def __call__(cls: _Any, value: _Any, names: _Any = _UNSET, *values: _Any, **options: _Any) -> _Any:
        if not cls._member_map_:
            return _from_names(cls, value, names, *values, **options)
        if names is not _UNSET:
            value = value, names, *values
        try:
            return cls._value2member_map_[value]
        except KeyError, TypeError:
            pass
        return _search(cls, value)

    def __getattr__(cls, name: str) -> _Any:
        members = vars(cls).get("_member_map_", {})
        if name not in members:
            raise AttributeError(f"type object {cls.__name__!r} has no attribute {name!r}", name=name, obj=cls)
        return members[name]

    def __setattr__(cls, name: str, value: _Any) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __getitem__(cls, name: str) -> _Any:
        return cls._member_map_[name]

    def __iter__(cls) -> _Any:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> _Any:
        return (cls._member_map_[name] for name in reversed(cls._member_names_))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or value in [known._value_ for known in cls._value2member_map_.values()]

    def __dir__(cls) -> list[str]:
        own = "class contains doc getitem init_subclass iter len members module name qualname"
        return [f"__{name}__" for name in own.split()] + cls._member_names_

    def __repr__(cls) -> str:
        return f"<{'flag' if _is_flag(cls) else 'enum'} {cls.__name__!r}>"

    @_property
    def __members__(cls) -> _Any:
        return _types.MappingProxyType(cls._member_map_)


EnumMeta = EnumType


def _settle_methods(cls: _Any, parent: _Any) -> None:
    """The data type comes first among the bases, but the enumeration decides how members look and combine."""
    data, own = cls._member_type_, set(vars(cls))
    for name in "__repr__", "__str__", "__format__", "__reduce_ex__", *(_OPERATORS if _is_flag(parent) else ()):
        if name not in own and getattr(cls, name) is getattr(data, name, None):
            setattr(cls, name, getattr(parent, name))
    if globals().get("ReprEnum") in cls.__bases__:
        if data is object:
            raise TypeError("ReprEnum subclasses must be mixed with a data type (i.e. int, str, float, etc.)")
        if "__format__" not in own:
            cls.__format__ = data.__format__
        if "__str__" not in own:
            cls.__str__ = data.__repr__ if data.__str__ is object.__str__ else data.__str__


def _add_member(cls: _Any, name: str, value: _Any) -> None:
    data = cls._member_type_
    args = value if isinstance(value, tuple) and data is not tuple else (value,)
    made = object.__new__(cls) if cls.__new__ is object.__new__ else cls.__new__(cls, *args)
    if not hasattr(made, "_value_"):
        made._value_ = value if data is object else data(*args)
    made._name_, made.__objclass__, made._sort_order_ = name, cls, len(cls._member_names_)
    made.__init__(*args)
    earlier = [known for known in cls._member_map_.values() if known._value_ == made._value_]
    if earlier:
        made = earlier[0]
    elif not _is_flag(cls) or made._value_.bit_count() == 1:
        # Among flags, a name for no bits or for several is only an alias.
        cls._member_names_.append(name)
    made._add_alias_(name)
    try:
        cls._value2member_map_.setdefault(made._value_, made)
    except TypeError:
        pass


def _search(cls: _Any, value: _Any) -> _Any:
    """The member for a value that the table lacks."""
    for known in cls._member_map_.values():
        if known is value or known._value_ == value:
            return known
    found = cls._missing_(value)
    if found is None:
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    if not isinstance(found, cls) and not _is_flag(cls):
        raise TypeError(f"error in {cls.__name__}._missing_: returned {found!r} instead of None or a valid member")
    return found


def _from_names(
    cls: _Any,
    name: str,
    names: _Any,
    *,
    module: _Any = None,
    qualname: _Any = None,
    type: _Any = None,
    start: int = 1,
    boundary: _Any = None,
) -> _Any:
    if names is _UNSET:
        raise TypeError(f"{cls} has no members; specify `names=()` if you meant to create a new, empty, enum")
    bases = (cls,) if type is None else (type, cls)
    body = cls.__class__.__prepare__(name, bases)
    body["__module__"], body["__qualname__"] = module or _sys._getframe(2).f_globals.get("__name__"), qualname or name
    for count, item in enumerate(names.items() if hasattr(names, "items") else _names_in(names)):
        if isinstance(item, str):
            item = item, cls._generate_next_value_(item, start, count, list(body._members.values()))
        body[item[0]] = item[1]
    return cls.__class__(name, bases, body, boundary=boundary)


def _define_alias(self: _Any, name: str) -> None:
    cls: _Any = type(self)
    if cls._member_map_.get(name, self) is not self:
        raise NameError(f"{name!r} is already bound: {cls[name]!r}")
    hidden = next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)
    # A member called `name` or `value` must leave that property to the instances.
    type.__setattr__(cls, name, _types.DynamicClassAttribute(hidden.fget) if isinstance(hidden, _property) else self)
    cls._member_map_[name] = self


def _constant(getter: _Any) -> _Any:
    def refuse(self: _Any, *value: _Any) -> None:
        raise AttributeError(f"<enum 'Enum'> cannot {'set' if value else 'delete'} attribute {getter.__name__!r}")

    return _property(getter, refuse, refuse)


class Enum(metaclass=EnumType):
    """The base of enumerations."""

    _name_: str
    _value_: _Any
    _add_alias_ = _define_alias

    def __init__(self, *args: _Any) -> None:
        pass

    @_constant
    def name(self) -> str:
        return self._name_

    @_constant
    def value(self) -> _Any:
        return self._value_

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[_Any]) -> _Any:
        try:
            return max(last_values) + 1 if last_values else start
        except TypeError:
            raise TypeError(f"unable to increment {last_values[-1]!r}") from None

    @classmethod
    def _missing_(cls, value: _Any) -> _Any:
        return None

    def _add_value_alias_(self, value: _Any) -> None:
        known = type(self)._value2member_map_.setdefault(value, self)
        if known is not self:
            raise ValueError(f"{value!r} is already bound: {known!r}")

    def __repr__(self) -> str:
        shown = repr(self._value_)
        if hasattr(self, "__dataclass_fields__"):
            shown = shown.partition("(")[2][:-1]
        return f"<{type(self).__name__}.{self._name_}: {shown}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __dir__(self) -> list[str]:
        public = [name for name in object.__dir__(self) if name[0] != "_" and name not in type(self)._member_map_]
        return ["__class__", "__doc__", "__eq__", "__hash__", "__module__", *public]

    def __reduce_ex__(self, proto: _Any) -> _Any:
        return type(self), (self._value_,)

    def __deepcopy__(self, memo: _Any = None) -> _Any:
        return self

    __copy__ = __deepcopy__


class ReprEnum(Enum):
    """An enumeration whose members print as their values do."""


class IntEnum(int, ReprEnum):
    """An enumeration whose members are integers."""


class StrEnum(str, ReprEnum):
    """An enumeration whose members are strings."""

    def __new__(cls, *values: _Any) -> _Any:
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        return str.__new__(cls, *values)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[_Any]) -> _Any:
        return name.lower()


def unique(enumeration: _Any) -> _Any:
    """Refuse an enumeration in which two names have one value."""
    aliases = [f"{name} -> {known.name}" for name, known in enumeration.__members__.items() if name != known.name]
    if aliases:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
