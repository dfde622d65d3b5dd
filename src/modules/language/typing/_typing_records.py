"""`NamedTuple` and `TypedDict`, which are both bases and functions."""
# ruff: noqa: SIM905

import sys
from collections import namedtuple
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]

_RESERVED = "__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict".split()


def _fields_of(name: str, body: dict[str, Any]) -> dict[str, Any]:
    """Annotations are evaluated through a class, so a draft of it is made first."""
    kept = ("__annotate__", "__annotate_func__", "__annotations__", "__classdictcell__", "__module__")
    draft = type(name, (), {key: body[key] for key in kept if key in body})
    return {field: typing._as_type(kind) for field, kind in typing._annotations_of(draft).items()}


def _caller() -> Any:
    return sys._getframe(2).f_globals.get("__name__", "__main__")


class NamedTupleMeta(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        others = [base for base in bases if not isinstance(base, NamedTupleMeta)]
        if any(base is not typing.Generic for base in others):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in body:
            raise TypeError("uses of super() and __class__ are unsupported in methods of NamedTuple subclasses")
        fields = _fields_of(name, body)
        optional: list[str] = []
        for field in fields:
            if field in body:
                optional.append(field)
            elif optional:
                earlier = f"field{'s' * (len(optional) > 1)} {', '.join(optional)}"
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default {earlier}")
        make: Any = namedtuple
        record = make(name, list(fields), defaults=[body[field] for field in optional], module=body["__module__"])
        for key, value in body.items():
            if key in _RESERVED:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in fields and key != "__classdictcell__":
                setattr(record, key, value)
                if hasattr(type(value), "__set_name__"):
                    value.__set_name__(record, key)
        record.__annotations__ = fields
        if others:
            record.__parameters__ = typing._parameters_of(body["__orig_bases__"])
            record.__class_getitem__ = vars(typing.Generic)["__class_getitem__"]
        return record


def NamedTuple(typename: str, fields: Any = (), /, **kwargs: Any) -> Any:
    """A tuple class with named, annotated fields. Derive from it, or call it with pairs of name and type."""
    return NamedTupleMeta(typename, (), {"__annotations__": dict(fields, **kwargs), "__module__": _caller()})


def _qualifiers(kind: Any) -> set[str]:
    """The names of the wrappers around a field's type, such as `NotRequired`."""
    names = set()
    while typing.get_origin(kind) in (typing.Annotated, typing.NotRequired, typing.ReadOnly, typing.Required):
        names.add(typing.get_origin(kind).__name__)
        kind = kind.__args__[0]
    return names


class _TypedDictMeta(type):
    def __new__(cls, name: str, bases: tuple[Any, ...], body: dict[str, Any], total: bool = True) -> Any:
        parents = [base for base in bases if isinstance(base, _TypedDictMeta)]
        if any(base not in parents and base is not typing.Generic for base in bases):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        is_generic = "__orig_bases__" in body and typing._parameters_of(body["__orig_bases__"])
        record: Any = super().__new__(cls, name, (typing.Generic, dict) if is_generic else (dict,), body)
        own = _fields_of(name, body)
        fields, required, fixed = {}, set(), set()
        for parent in map(vars, parents):
            fields.update(parent.get("_fields", {}))
            required |= parent.get("__required_keys__", set())
            fixed |= parent.get("__readonly_keys__", set())
        for field, kind in own.items():
            marks = _qualifiers(kind)
            (required.add if "Required" in marks or total and "NotRequired" not in marks else required.discard)(field)
            (fixed.add if "ReadOnly" in marks else fixed.discard)(field)
        record.__annotations__ = record._fields = fields | own
        keys = frozenset(record._fields)
        record.__required_keys__, record.__optional_keys__ = frozenset(required), keys - required
        record.__readonly_keys__, record.__mutable_keys__ = frozenset(fixed), keys - fixed
        record.__total__ = total
        return record

    __call__: Any = dict

    def __instancecheck__(cls, subject: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __subclasscheck__ = __instancecheck__


def TypedDict(typename: str, fields: Any = (), /, *, total: bool = True) -> Any:
    """A description of a dictionary's keys. Derive from it, or call it with a mapping from key to type."""
    return _TypedDictMeta(typename, (), {"__annotations__": dict(fields), "__module__": _caller()}, total=total)


def is_typeddict(tp: Any) -> bool:
    return isinstance(tp, _TypedDictMeta)


def _make_base(function: Any, metaclass: type) -> None:
    base: type = type.__new__(metaclass, function.__name__, (), {})
    function.__mro_entries__ = lambda bases: (base,)


_make_base(NamedTuple, NamedTupleMeta)
_make_base(TypedDict, _TypedDictMeta)
