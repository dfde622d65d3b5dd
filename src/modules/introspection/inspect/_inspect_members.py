"""The parts of inspect that find members, documentation, source and callers."""

import inspect
import sys
from collections import namedtuple
from collections.abc import Callable
from typing import Any

from _inspect_source import class_source, code_source, whole_source

ArgInfo = namedtuple("ArgInfo", "args varargs keywords locals")
ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound")
Traceback = namedtuple("Traceback", "filename lineno function code_context index")
FrameInfo = namedtuple("FrameInfo", "frame filename lineno function code_context index")
_ABSENT: Any = object()


def getmro(cls: type) -> tuple[type, ...]:
    return cls.__mro__


def getmembers(object: Any, predicate: Callable[[Any], Any] | None = None) -> list[tuple[str, Any]]:
    """Return (name, value) for each attribute that the predicate accepts, in order of name."""
    members = []
    for name in dir(object):
        value = getattr(object, name, _ABSENT)
        if value is _ABSENT and isinstance(object, type):
            value = _from_classes(object, name)
        if value is not _ABSENT and (predicate is None or predicate(value)):
            members.append((name, value))
    return members


def _from_classes(cls: type, name: str) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), _ABSENT)


def getattr_static(obj: Any, attr: str, default: Any = _ABSENT) -> Any:
    """Find an attribute without running descriptors or __getattr__."""
    inherited = _from_classes(type(obj), attr)
    if isinstance(obj, type):
        candidates = [_from_classes(obj, attr), inherited]
    elif inspect.isdatadescriptor(inherited):
        candidates = [inherited]
    else:
        try:
            candidates = [object.__getattribute__(obj, "__dict__").get(attr, _ABSENT), inherited]
        except AttributeError:
            candidates = [inherited]
    for found in [*candidates, default]:
        if found is not _ABSENT:
            return found
    raise AttributeError(attr)


def unwrap(func: Any, *, stop: Callable[[Any], Any] | None = None) -> Any:
    """Follow __wrapped__ to the function that decorators were put on."""
    inner = func
    for _ in range(sys.getrecursionlimit()):
        if isinstance(inner, type) or not hasattr(inner, "__wrapped__") or (stop and stop(inner)):
            return inner
        inner = inner.__wrapped__
    raise ValueError(f"wrapper loop when unwrapping {func!r}")


def get_annotations(obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False) -> dict[str, Any]:
    if not (callable(obj) or inspect.ismodule(obj) or hasattr(obj, "__annotations__")):
        raise TypeError(f"{obj!r} does not have annotations")
    annotations = dict(getattr(obj, "__annotations__", None) or {})
    if not eval_str:
        return annotations
    if globals is None:
        globals = getattr(unwrap(obj), "__globals__", None) or vars(getmodule(obj))
    if locals is None and isinstance(obj, type):
        locals = dict(vars(obj))
    return {name: eval(it, globals, locals) if isinstance(it, str) else it for name, it in annotations.items()}


def cleandoc(doc: str) -> str:
    """Remove a docstring's margin, and the blank lines around it."""
    first, *rest = doc.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")), default=0)
    return "\n".join([first.lstrip(" "), *(line[margin:] for line in rest)]).strip("\n")


def getdoc(object: Any) -> str | None:
    """Return the cleaned docstring, or the inherited one."""
    doc = getattr(object, "__doc__", None)
    if doc is None:
        doc = next((it.__doc__ for it in _overridden_by(object) if it is not None and it.__doc__ is not None), None)
    return cleandoc(doc) if isinstance(doc, str) else None


def _overridden_by(member: Any) -> list[Any]:
    if isinstance(member, type):
        return list(member.__mro__[:-1])
    if not (inspect.isfunction(member) or inspect.ismethod(member)):
        return []
    *path, name = member.__qualname__.split(".")
    owner = getmodule(member)
    for step in path:
        owner = getattr(owner, step, None)
    return [getattr(base, name, None) for base in getattr(owner, "__mro__", ())]


def getclosurevars(func: Any) -> ClosureVars:
    function = getattr(func, "__func__", func)
    if not inspect.isfunction(function):
        raise TypeError(f"{func!r} is not a Python function")
    code, builtins = function.__code__, vars(__import__("builtins"))
    cells = {name: cell.cell_contents for name, cell in zip(code.co_freevars, function.__closure__ or ())}
    found = ClosureVars(cells, {}, {}, set())
    for name in code.co_names:
        if name in function.__globals__:
            found.globals[name] = function.__globals__[name]
        elif name in builtins:
            found.builtins[name] = builtins[name]
        else:
            found.unbound.add(name)
    return found


def getmodule(object: Any) -> Any:
    if inspect.ismodule(object):
        return object
    if inspect.isframe(object):
        return sys.modules.get(object.f_globals.get("__name__", ""))
    return sys.modules.get(getattr(object, "__module__", ""))


def _code_of(object: Any) -> Any:
    for attribute in ("__func__", "__code__", "tb_frame", "f_code"):
        object = getattr(object, attribute, object)
    if not inspect.iscode(object):
        kinds = "module, class, method, function, traceback, frame, or code object"
        raise TypeError(f"{kinds} was expected, got {type(object).__name__}")
    return object


def getfile(object: Any) -> str:
    if not (inspect.ismodule(object) or inspect.isclass(object)):
        return str(_code_of(object).co_filename)
    if file := getattr(getmodule(object), "__file__", None):
        return str(file)
    if inspect.isclass(object) and object.__module__ == "__main__":
        raise OSError("source code not available")
    raise TypeError(f"{object!r} is a built-in {'class' if inspect.isclass(object) else 'module'}")


def getsourcefile(object: Any) -> str | None:
    return getfile(object)


def getabsfile(object: Any) -> str:
    import os

    return os.path.abspath(getfile(object))


def _file_text(object: Any) -> str:
    import linecache

    return "".join(linecache.getlines(getfile(object)))


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """Return the lines of a definition, and the number of the first. A module starts at 0."""
    object = unwrap(object)
    found: tuple[str, int] | None
    if inspect.ismodule(object):
        found = _file_text(object), 0
    elif inspect.isclass(object):
        # Through a method, a class that was typed at the prompt has its source too.
        prefix = object.__qualname__ + "."
        codes = [it.__code__ for it in vars(object).values() if inspect.isfunction(it)]
        own = [code for code in codes if code.co_qualname.startswith(prefix) and code.co_filename != "<string>"]
        found = class_source(whole_source(own[0]) if own else _file_text(object), object.__qualname__)
    else:
        code = _code_of(object)
        found = (whole_source(code), 0) if code.co_name == "<module>" else code_source(code)
    if not found or not found[0]:
        raise OSError("could not get source code")
    return _lines(found[0]), found[1]


def _lines(text: str) -> list[str]:
    return [line + "\n" for line in text.removesuffix("\n").split("\n")]


def getsource(object: Any) -> str:
    return "".join(getsourcelines(object)[0])


def getlineno(frame: Any) -> int:
    return int(frame.f_lineno)


def getargvalues(frame: Any) -> ArgInfo:
    code = frame.f_code
    count = code.co_argcount + code.co_kwonlyargcount
    starred = iter(code.co_varnames[count:])
    rest, keywords = (
        next(starred) if code.co_flags & it else None for it in (inspect.CO_VARARGS, inspect.CO_VARKEYWORDS)
    )
    return ArgInfo(list(code.co_varnames[:count]), rest, keywords, frame.f_locals)


def getframeinfo(frame: Any, context: int = 1) -> Traceback:
    """Describe a frame or traceback entry, with `context` lines of source around it."""
    if not (inspect.isframe(frame) or inspect.istraceback(frame)):
        raise TypeError(f"{frame!r} is not a frame or traceback object")
    code, line = _code_of(frame), frame.f_lineno if inspect.isframe(frame) else frame.tb_lineno
    if context <= 0:
        return Traceback(code.co_filename, line, code.co_name, None, None)
    lines = _lines(whole_source(code))
    start = max(0, min(line - 1 - context // 2, len(lines) - context))
    return Traceback(code.co_filename, line, code.co_name, lines[start : start + context], line - 1 - start)


def getouterframes(frame: Any, context: int = 1) -> list[FrameInfo]:
    records = []
    while frame is not None:
        records.append(FrameInfo(frame, *getframeinfo(frame, context)))
        frame = frame.f_back
    return records


def getinnerframes(tb: Any, context: int = 1) -> list[FrameInfo]:
    records = []
    while tb is not None:
        records.append(FrameInfo(tb.tb_frame, *getframeinfo(tb, context)))
        tb = tb.tb_next
    return records


def stack(context: int = 1) -> list[FrameInfo]:
    """Describe the caller's frame and each one outside it."""
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list[FrameInfo]:
    """Describe the frames that the exception being handled came through."""
    return getinnerframes(sys.exc_info()[2], context)
