"""The built-in help(): an object's signature, its documentation and its members, as plain text."""

import inspect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def _indent(text: str, margin: str) -> str:
    return "\n".join((margin + line).rstrip() for line in text.split("\n"))


def _signature(function: Any) -> str:
    try:
        return str(inspect.signature(function))
    except (TypeError, ValueError):
        return "(...)"


def _entry(name: str, member: object) -> str:
    heading = name + _signature(member) if callable(member) else name
    if inspect.iscoroutinefunction(member) or inspect.isasyncgenfunction(member):
        heading = "async " + heading
    doc = inspect.getdoc(member)
    return heading + "\n" + (_indent(doc, "    ") + "\n" if doc else "")


def _members(owner: object) -> Iterator[str]:
    for name in sorted(vars(owner)):
        member = getattr(owner, name, None)
        is_private = name.startswith("_") and not (name.endswith("__") and inspect.isroutine(member))
        if not is_private and (callable(member) or inspect.isdatadescriptor(member)):
            yield _entry(name, member)


def _class_page(cls: type) -> str:
    bases = ", ".join(base.__name__ for base in cls.__bases__)
    doc = inspect.getdoc(cls)
    sections = [*([doc + "\n"] if doc else []), "Defined here:\n", *_members(cls)]
    return f"class {cls.__name__}({bases})\n" + _indent("\n".join(sections).rstrip(), " |  ") + "\n"


def _page(subject: Any) -> str:
    if inspect.ismodule(subject):
        body = "\n".join([(inspect.getdoc(subject) or subject.__name__) + "\n", *_members(subject)])
        return f"Help on module {subject.__name__}:\n\n{body}"
    if inspect.isroutine(subject):
        kind = "built-in function" if inspect.isbuiltin(subject) else type(subject).__name__
        module = getattr(subject, "__module__", None)
        place = f" in module {module}" if module else ""
        return f"Help on {kind} {subject.__name__}{place}:\n\n{_entry(subject.__name__, subject)}"
    if isinstance(subject, type):
        return f"Help on class {subject.__name__} in module {subject.__module__}:\n\n{_class_page(subject)}"
    return f"Help on {type(subject).__name__} object:\n\n{_class_page(type(subject))}"


def _look_up(name: str) -> object:
    import builtins

    first, *rest = name.split(".")
    found = getattr(builtins, first) if hasattr(builtins, first) else __import__(first)
    for part in rest:
        found = getattr(found, part)
    return found


def help(request: object = "", /) -> None:
    if not isinstance(request, str):
        print(_page(request))
    elif not request:
        print("Call help(object) to read about a function, class or module.")
    else:
        try:
            print(_page(_look_up(request)))
        except (ImportError, AttributeError, ValueError):
            print(f"No Python documentation found for {request!r}.")
