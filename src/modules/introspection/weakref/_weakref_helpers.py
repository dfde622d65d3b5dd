"""Proxies, weak methods and finalizers."""

import atexit
import operator
import sys
from collections.abc import Callable
from types import MethodType
from typing import Any, ClassVar
from weakref import ref


def _reference(proxy: Any) -> Any:
    return object.__getattribute__(proxy, "_reference")


def _unwrap(value: Any) -> Any:
    if type(value) not in ProxyTypes:
        return value
    if (target := _reference(value)()) is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


def _describe(proxy: Any) -> str:
    target = _reference(proxy)()
    state = "dead" if target is None else f"to {type(target).__qualname__!r} at {id(target):#x}"
    return f"<weakproxy at {id(proxy):#x}; {state}>"


def _proxy_methods() -> dict[str, Any]:
    def forward(operation: Callable[..., Any]) -> Callable[..., Any]:
        return lambda self, *operands: operation(_unwrap(self), *operands)

    def reflect(operation: Callable[..., Any]) -> Callable[..., Any]:
        return lambda self, other: operation(other, _unwrap(self))

    methods: dict[str, Any] = {"__getattribute__": forward(getattr), "__repr__": _describe, "__hash__": None}
    for builtin in (setattr, delattr, str, bytes, bool, int, float, len, iter, next, reversed, abs):
        methods[f"__{builtin.__name__}__"] = forward(builtin)
    for name in ("getitem", "setitem", "delitem", "contains", "neg", "pos", "invert", "index", "lt", "le", "gt", "ge"):
        methods[f"__{name}__"] = forward(getattr(operator, name))
    for name in (
        "add",
        "sub",
        "mul",
        "matmul",
        "truediv",
        "floordiv",
        "mod",
        "pow",
        "lshift",
        "rshift",
        "and",
        "or",
        "xor",
    ):
        binary, in_place = getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")
        methods |= {f"__{name}__": forward(binary), f"__r{name}__": reflect(binary), f"__i{name}__": forward(in_place)}
    methods["__eq__"] = lambda self, other: _unwrap(self) == _unwrap(other)
    return methods | {"__module__": "weakref", "__slots__": ("_reference", "__weakref__")}


def _call_target(self: Any, /, *args: Any, **kwargs: Any) -> Any:
    return _unwrap(self)(*args, **kwargs)


ProxyType = type("ProxyType", (), _proxy_methods())
CallableProxyType = type("CallableProxyType", (), _proxy_methods() | {"__call__": _call_target})
ProxyTypes = (ProxyType, CallableProxyType)


def proxy(target: Any, callback: Callable[[Any], Any] | None = None, /) -> Any:
    """Return a stand-in for the object, which does not keep it alive."""
    stand_in: Any = object.__new__(CallableProxyType if callable(target) else ProxyType)
    itself = ref(stand_in)
    object.__setattr__(stand_in, "_reference", ref(target, callback and (lambda _: callback(itself()))))
    return stand_in


class WeakMethod(ref[Any]):
    """A weak reference to a bound method, which lives as long as its object does."""

    __module__ = "weakref"
    _function: Any

    def __new__(cls, meth: Any, callback: Callable[[Any], Any] | None = None) -> Any:
        if not isinstance(meth, MethodType):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")
        reference = super().__new__(cls, meth.__self__, callback)
        reference._function = meth.__func__
        return reference

    def __call__(self) -> Any:
        receiver = super().__call__()
        return None if receiver is None else MethodType(self._function, receiver)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) and self._function is other._function if isinstance(other, WeakMethod) else False

    def __hash__(self) -> int:
        return super().__hash__()


class finalize:
    """Call a function once: when the object dies, when asked to, or at exit."""

    __module__ = "weakref"
    # Being here keeps a finalizer, and so its weak reference, alive.
    _waiting: ClassVar[dict["finalize", tuple[Any, ...]]] = {}

    def __init__(self, obj: Any, func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self._waiting[self] = ref(obj, self), func, args, kwargs
        self.atexit = True

    def __call__(self, _: Any = None) -> Any:
        if not self.alive:
            return None
        _, function, args, kwargs = self._waiting.pop(self)
        self.atexit = False
        return function(*args, **kwargs)

    @property
    def alive(self) -> bool:
        return self in self._waiting

    def peek(self) -> tuple[Any, ...] | None:
        if not self.alive:
            return None
        reference, *call = self._waiting[self]
        return reference(), *call

    def detach(self) -> tuple[Any, ...] | None:
        pending = self.peek()
        self._waiting.pop(self, None)
        self.atexit = False
        return pending

    def __repr__(self) -> str:
        pending = self.peek()
        state = f"for {type(pending[0]).__name__!r} at {id(pending[0]):#x}" if pending else "dead"
        return f"<finalize object at {id(self):#x}; {state}>"


@atexit.register
def _run_at_exit() -> None:
    while due := [it for it in finalize._waiting if it.atexit]:
        for finalizer in reversed(due):
            try:
                finalizer()
            except Exception as error:  # noqa: BLE001
                sys.excepthook(type(error), error, error.__traceback__)
    finalize._waiting.clear()
