"""Annotations with their strings and forward references evaluated."""

import sys
from annotationlib import ForwardRef, _namespaces, get_annotations  # type: ignore[attr-defined]
from types import GenericAlias
from typing import Any

__name__ = "typing"
typing: Any = sys.modules["typing"]


def _resolve(hint: Any, scopes: dict[str, Any], keeps_extras: bool, open_names: tuple[str, ...] = ()) -> Any:
    """`open_names` are the references being evaluated, which a recursive type mentions again."""
    if isinstance(hint, (str, ForwardRef)):
        reference = ForwardRef(hint) if isinstance(hint, str) else hint
        text = reference.__forward_arg__
        if text in open_names:
            return reference
        return _resolve(reference.evaluate(**scopes), scopes, keeps_extras, (*open_names, text))
    origin = typing.get_origin(hint)
    if origin in (None, typing.Literal) or not hasattr(hint, "__args__"):
        return type(None) if hint is None else hint
    args = tuple(arg if arg is None else _resolve(arg, scopes, keeps_extras, open_names) for arg in hint.__args__)
    if not keeps_extras and origin in (typing.Annotated, typing.NotRequired, typing.ReadOnly, typing.Required):
        return args[0]
    if origin is typing.Union:
        return typing.Union[args]
    return GenericAlias(origin, args) if isinstance(hint, GenericAlias) else hint.copy_with(args)


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> dict[str, Any]:
    """The annotations of a function, a module, or a class and its bases."""
    hints: dict[str, Any] = {}
    if getattr(obj, "__no_type_check__", False):
        return hints
    for owner in reversed(obj.__mro__) if isinstance(obj, type) else (obj,):
        own_globals, own_locals = _namespaces(owner)
        if isinstance(owner, type):
            # A field with a default must not hide the type of the same name.
            own_locals = own_locals | own_globals
        scopes = {
            "globals": own_globals if globalns is None else globalns,
            "locals": own_locals if localns is None else localns,
        }
        for name, hint in get_annotations(owner).items():
            hints[name] = _resolve(hint, scopes, include_extras)
    return hints


def evaluate_forward_ref(forward_ref: Any, *, owner: Any = None, globals: Any = None, locals: Any = None) -> Any:
    """The type that a reference names, with any references inside it evaluated too."""
    return _resolve(forward_ref, {"owner": owner, "globals": globals, "locals": locals}, True)
