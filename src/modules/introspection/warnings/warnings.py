"""Issue warnings, and choose what becomes of them."""

from __future__ import annotations

import sys

from _warning_core import filters_changed, formatwarning, warn, warn_explicit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["catch_warnings", "filterwarnings", "formatwarning", "resetwarnings", "showwarning", "simplefilter"]
__all__ += ["warn", "warn_explicit"]

# The runtime puts the defaults here, and reads the list for each warning.
filters: list[tuple[str, Any, type[Warning], Any, int]] = globals()["filters"]
_log: list[WarningMessage] | None = None


class WarningMessage:
    """A warning that catch_warnings recorded."""

    def __init__(
        self,
        message: Any,
        category: type,
        filename: str,
        lineno: int,
        file: Any = None,
        line: Any = None,
        source: Any = None,
    ) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno
        self.file, self.line, self.source = file, line, source

    def __str__(self) -> str:
        fields = {
            "category": self.category.__name__,
            "filename": self.filename,
            "lineno": self.lineno,
            "line": self.line,
        }
        return f"{{message : {self.message!r}, " + ", ".join(f"{key} : {it!r}" for key, it in fields.items()) + "}"


def showwarning(message: Any, category: type, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
    """Write a warning to sys.stderr. Programs may replace this function."""
    if file is None and sys.stdout is not None:
        sys.stdout.flush()
    print(formatwarning(message, category, filename, lineno, line), end="", file=sys.stderr if file is None else file)


_standard_showwarning = showwarning


def _deliver(message: Warning, category: type, filename: str, lineno: int, source: Any) -> None:
    if _log is not None and showwarning is _standard_showwarning:
        _log.append(WarningMessage(message, category, filename, lineno, source=source))
    else:
        showwarning(message, category, filename, lineno, None, None)


def filterwarnings(
    action: str,
    message: str = "",
    category: type[Warning] = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    """Add a filter. `message` and `module` are patterns that must match at the start."""
    if action not in ("always", "all", "default", "error", "ignore", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError("category must be a Warning subclass")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    entry = action, _pattern(message, ignore_case=True), category, _pattern(module, ignore_case=False), lineno
    if not append:
        filters[:] = [entry, *(other for other in filters if other != entry)]
    elif entry not in filters:
        filters.append(entry)
    filters_changed()


def _pattern(text: str, ignore_case: bool) -> Any:
    if not text:
        return None
    import re

    return re.compile(text, re.IGNORECASE if ignore_case else 0)


def simplefilter(action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False) -> None:
    """Add a filter for every warning of a category."""
    filterwarnings(action, category=category, lineno=lineno, append=append)


def resetwarnings() -> None:
    filters.clear()
    filters_changed()


class catch_warnings:
    """Put the filters back when a block ends. With record=True, gather its warnings in a list."""

    def __init__(self, *, record: bool = False, action: str | None = None, **filter_options: Any) -> None:
        self._record, self._action, self._filter_options = record, action, filter_options
        self._saved: dict[str, Any] = {}

    def __enter__(self) -> list[WarningMessage] | None:
        if self._saved:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        settings = globals()
        self._saved = {name: settings[name] for name in ("filters", "showwarning", "_log")}
        settings["filters"] = list(settings["filters"])
        filters_changed()
        if self._action is not None:
            simplefilter(self._action, **self._filter_options)
        if not self._record:
            return None
        settings.update(_log=[], showwarning=_standard_showwarning)
        return _log

    def __exit__(self, *exc_info: object) -> None:
        if not self._saved:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        globals().update(self._saved)
        filters_changed()
