"""Extract, format and print tracebacks and call stacks."""

from __future__ import annotations

import sys

import _traceback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_ABSENT: Any = object()


def _write(pieces: Iterable[str], file: Any) -> None:
    print(*pieces, sep="", end="", file=sys.stderr if file is None else file)


def _limit(limit: int | None) -> int | None:
    if limit is None and (default := getattr(sys, "tracebacklimit", None)) is not None:
        return int(max(default, 0))
    return limit


def _exception_and_traceback(exc: Any, value: Any, tb: Any) -> tuple[Any, Any]:
    if value is not _ABSENT and tb is not _ABSENT:
        return value, tb
    if value is not tb:
        raise ValueError("Both or neither of value and tb must be given")
    if exc is not None and not isinstance(exc, BaseException):
        raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
    return exc, getattr(exc, "__traceback__", None)


def format_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, chain: bool = True
) -> list[str]:
    """Return the pieces of the report that the exception would give if it were not caught."""
    return list(TracebackException(None, *_exception_and_traceback(exc, value, tb), limit=limit).format(chain=chain))


def print_exception(
    exc: Any, /, value: Any = _ABSENT, tb: Any = _ABSENT, limit: int | None = None, file: Any = None, chain: bool = True
) -> None:
    _write(format_exception(exc, value, tb, limit, chain), file)


def format_exception_only(exc: Any, /, value: Any = _ABSENT, *, show_group: bool = False) -> list[str]:
    return _traceback.summarise(exc if value is _ABSENT else value, show_group)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    """Return the report for the exception being handled."""
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    """Print the report for the exception being handled."""
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def print_last(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    if not hasattr(sys, "last_exc"):
        raise ValueError("no last exception")
    print_exception(sys.last_exc, limit=limit, file=file, chain=chain)


def _follow(link: Any, attribute: str) -> Iterator[Any]:
    while link is not None:
        yield link
        link = getattr(link, attribute)


def walk_tb(tb: Any) -> Iterator[tuple[Any, int]]:
    return ((entry.tb_frame, entry.tb_lineno) for entry in _follow(tb, "tb_next"))


def walk_stack(f: Any) -> Iterator[tuple[Any, int]]:
    return ((frame, frame.f_lineno) for frame in _follow(f or sys._getframe(1), "f_back"))


def clear_frames(tb: Any) -> None:
    """Drop the variables of the traceback's frames that have finished."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:
            continue


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    return _summarise_traceback(tb, limit, capture_locals=False)


def _summarise_traceback(tb: Any, limit: int | None, capture_locals: bool) -> StackSummary:
    summary = StackSummary()
    for entry in _traceback.limit_stack(_follow(tb, "tb_next"), _limit(limit)):
        summary.append(_summarise_frame(entry.tb_frame, entry.tb_lineno, capture_locals))
        summary[-1]._quote(*_traceback.quote(entry))
    return summary


def _summarise_frame(frame: Any, lineno: int, capture_locals: bool) -> FrameSummary:
    code, variables = frame.f_code, frame.f_locals if capture_locals else None
    line = _traceback.quote(frame)[0] or "" if lineno == frame.f_lineno else None
    return FrameSummary(code.co_filename, lineno, code.co_name, locals=variables, line=line)


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    return StackSummary(reversed(StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)))


def format_list(extracted_list: Iterable[Any]) -> list[str]:
    return StackSummary.from_list(extracted_list).format()


def print_list(extracted_list: Iterable[Any], file: Any = None) -> None:
    _write(format_list(extracted_list), file)


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    _write(format_tb(tb, limit), file)


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    return extract_stack(f or sys._getframe(1), limit).format()


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    _write(format_stack(f or sys._getframe(1), limit), file)


class FrameSummary:
    """One entry of a stack. It unpacks as (filename, lineno, name, line)."""

    def __init__(
        self,
        filename: str,
        lineno: int,
        name: str,
        *,
        lookup_line: bool = True,
        locals: Any = None,
        line: str | None = None,
    ) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.locals = {key: _traceback.safe_repr(value, "local") for key, value in locals.items()} if locals else None
        self.end_lineno = lineno
        self.colno: int | None = None
        self.end_colno: int | None = None
        self._text = line
        self._marked: tuple[int, int] | None = None
        if lookup_line:
            self._source()

    def _quote(self, text: str | None, marked: tuple[int, int] | None) -> None:
        self._text, self._marked = text or "", marked
        if text and marked:
            self.end_lineno = self.lineno + text.count("\n")
            self.colno, self.end_colno = marked[0], marked[1] - text.encode().rfind(b"\n") - 1

    def _source(self) -> str:
        if self._text is None:
            import linecache

            self._text = linecache.getline(self.filename, self.lineno)
        return self._text

    def _entry(self) -> tuple[Any, ...]:
        return self.filename, self.lineno, self.name, self._source(), self._marked, self.locals

    @property
    def line(self) -> str:
        return self._source().partition("\n")[0].strip()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, (FrameSummary, tuple)) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list[FrameSummary]):
    @classmethod
    def extract(
        cls,
        frame_gen: Iterable[Any],
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
    ) -> StackSummary:
        places = _traceback.limit_stack(frame_gen, _limit(limit))
        return cls(_summarise_frame(frame, lineno, capture_locals) for frame, lineno in places)

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> StackSummary:
        return cls(it if isinstance(it, FrameSummary) else FrameSummary(*it[:3], line=it[3]) for it in a_list)

    def format_frame_summary(self, frame_summary: FrameSummary) -> str:
        return _traceback.format_entries([frame_summary._entry()])[0]

    def format(self) -> list[str]:
        return _traceback.format_entries(summary._entry() for summary in self)


class TracebackException:
    """An exception, ready to be reported. It keeps the exception, and so its frames."""

    def __init__(
        self,
        exc_type: Any,
        exc_value: Any,
        exc_traceback: Any,
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        max_group_width: int = 15,
        max_group_depth: int = 10,
    ) -> None:
        self._exception, self._traceback = exc_value, exc_traceback
        self._limit, self._capture_locals, self._compact = _limit(limit), capture_locals, compact
        self.max_group_width, self.max_group_depth = max_group_width, max_group_depth
        self.exc_type = type(exc_value)
        self.__suppress_context__ = getattr(exc_value, "__suppress_context__", False)
        self.__notes__ = getattr(exc_value, "__notes__", None)

    @classmethod
    def from_exception(cls, exc: BaseException, **options: Any) -> TracebackException:
        return cls(type(exc), exc, exc.__traceback__, **options)

    def _related(self, exception: BaseException | None) -> TracebackException | None:
        if exception is None:
            return None
        return self.from_exception(exception, limit=self._limit, capture_locals=self._capture_locals)

    @property
    def __cause__(self) -> TracebackException | None:
        return self._related(getattr(self._exception, "__cause__", None))

    @property
    def __context__(self) -> TracebackException | None:
        is_hidden = self._compact and self.__suppress_context__
        return None if is_hidden else self._related(getattr(self._exception, "__context__", None))

    @property
    def exceptions(self) -> list[TracebackException | None] | None:
        if not isinstance(self._exception, BaseExceptionGroup):
            return None
        return [self._related(member) for member in self._exception.exceptions]

    @property
    def stack(self) -> StackSummary:
        return _summarise_traceback(self._traceback, self._limit, self._capture_locals)

    @property
    def exc_type_str(self) -> str:
        module, name = self.exc_type.__module__, self.exc_type.__qualname__
        return name if module in ("builtins", "__main__") else f"{module}.{name}"

    def __str__(self) -> str:
        return str(self._exception)

    def format_exception_only(self, *, show_group: bool = False) -> Iterator[str]:
        yield from _traceback.summarise(self._exception, show_group)

    def format(self, *, chain: bool = True) -> Iterator[str]:
        shape = self.max_group_width, self.max_group_depth
        yield from _traceback.render(self._exception, self._traceback, self._limit, chain, self._capture_locals, *shape)

    def print(self, *, file: Any = None, chain: bool = True) -> None:
        _write(self.format(chain=chain), file)
