"""Turning data classes into plain containers, and making them without a `class` statement."""

import sys
from dataclasses import dataclass, fields
from keyword import iskeyword
from types import new_class
from typing import Any

__name__ = "dataclasses"
_ATOMS = {type(None), bool, int, float, complex, str, bytes}


def _is_instance(value: Any) -> bool:
    return hasattr(type(value), "__dataclass_fields__")


def _flatten(value: Any, record: Any) -> Any:
    """A deep copy, in which `record` builds what replaces an instance from its pairs of name and value."""
    kind: Any = type(value)
    if kind in _ATOMS:
        return value
    if _is_instance(value):
        return record([(item.name, _flatten(getattr(value, item.name), record)) for item in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_flatten(item, record) for item in value]
        return kind(*items) if hasattr(value, "_fields") else kind(items)
    if isinstance(value, dict):
        pairs = {_flatten(key, record): _flatten(item, record) for key, item in value.items()}
        return kind(value.default_factory, pairs) if hasattr(value, "default_factory") else kind(pairs)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    """The fields as a dictionary, at every depth."""
    if not _is_instance(obj):
        raise TypeError("asdict() should be called on dataclass instances")
    return _flatten(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    """The fields as a tuple, at every depth."""
    if not _is_instance(obj):
        raise TypeError("astuple() should be called on dataclass instances")
    return _flatten(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def make_dataclass(
    cls_name: str,
    fields: Any,
    *,
    bases: tuple[type, ...] = (),
    namespace: Any = None,
    module: str | None = None,
    decorator: Any = dataclass,
    **options: bool,
) -> Any:
    """A data class whose fields are each a name, a `(name, type)` or a `(name, type, default)`."""
    body = dict(namespace or {}, __module__=module or sys._getframe(1).f_globals.get("__name__"))
    annotations = body["__annotations__"] = {}
    for item in fields:
        name, kind, *default = (item, Any) if isinstance(item, str) else item
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in annotations:
            raise TypeError(f"Field name duplicated: {name!r}")
        annotations[name] = kind
        if default:
            (body[name],) = default
    return decorator(new_class(cls_name, bases, {}, lambda prepared: prepared.update(body)), **options)
