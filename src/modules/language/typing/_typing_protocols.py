"""Classes to which anything belongs that has the right attributes."""
# ruff: noqa: SIM905

import sys
from abc import ABCMeta
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]

# What any class has, which therefore says nothing about a protocol.
_INCIDENTAL = {
    *"__abstractmethods__ __annotate__ __annotate_func__ __annotations__ __annotations_cache__ __dict__".split(),
    *"__class_getitem__ __doc__ __firstlineno__ __init__ __match_args__ __module__ __new__ __orig_bases__".split(),
    *"__parameters__ __protocol_attrs__ __slots__ __static_attributes__ __subclasshook__ __type_params__".split(),
    *"__weakref__ _abc_impl _is_protocol _is_runtime_protocol".split(),
}


def _holds(namespaces: list[Any], protocol: Any) -> bool:
    """Whether every member is found, and no method has been switched off with None."""
    for name in protocol.__protocol_attrs__:
        found = [namespace[name] for namespace in namespaces if name in namespace]
        if not found or found[0] is None and callable(getattr(protocol, name, None)):
            return False
    return True


def _require_checkable(protocol: Any) -> None:
    if not protocol._is_runtime_protocol:
        raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")


def _refuse_instance(self: Any, *args: Any, **kwargs: Any) -> None:
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    inherited = (vars(base).get("__init__", _refuse_instance) for base in cls.__mro__)
    initialiser = next(found for found in inherited if found is not _refuse_instance)
    if cls.__init__ is _refuse_instance:
        cls.__init__ = initialiser
        initialiser(self, *args, **kwargs)


class _ProtocolMeta(ABCMeta):
    def __instancecheck__(cls: Any, subject: Any) -> bool:
        if not cls._is_protocol or cls is Protocol:
            return ABCMeta.__instancecheck__(cls, subject)
        _require_checkable(cls)
        namespaces = [getattr(subject, "__dict__", {}), *map(vars, type(subject).__mro__)]
        return _holds(namespaces, cls) or ABCMeta.__subclasscheck__(cls, type(subject))

    def __subclasscheck__(cls: Any, candidate: Any) -> bool:
        if ABCMeta.__subclasscheck__(cls, candidate):
            return True
        if not cls._is_protocol or cls is Protocol:
            return False
        _require_checkable(cls)
        data = sorted(name for name in cls.__protocol_attrs__ if not callable(getattr(cls, name, None)))
        if data:
            raise TypeError(
                f"Protocols with non-method members don't support issubclass(). Non-method members: {str(data)[1:-1]}."
            )
        return _holds([vars(base) for base in candidate.__mro__], cls)


class Protocol(typing.Generic, metaclass=_ProtocolMeta):
    """The base of classes that describe what an object must have, whatever its class."""

    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls: Any, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._is_protocol = Protocol in cls.__bases__
        if not cls._is_protocol:
            return
        for base in cls.__bases__:
            if base.__module__ not in ("typing", "collections.abc", "contextlib") and not is_protocol(base):
                raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        bases = [base for base in cls.__mro__ if base not in (Protocol, typing.Generic, object)]
        names = {name for base in bases for name in (*vars(base), *typing._annotations_of(base))}
        cls.__protocol_attrs__ = names - _INCIDENTAL
        if cls.__init__ is object.__init__:
            cls.__init__ = _refuse_instance


def is_protocol(tp: Any, /) -> bool:
    return isinstance(tp, _ProtocolMeta) and tp._is_protocol and tp is not Protocol  # type: ignore[attr-defined]


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)


def runtime_checkable(cls: Any) -> Any:
    """Let `isinstance` and `issubclass` test for a protocol."""
    if not is_protocol(cls):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    return cls
