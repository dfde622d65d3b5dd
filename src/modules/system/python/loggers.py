"""Log messages: a tree of named loggers passes records to handlers, which format and write them."""

import os.path
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType
    from typing import IO, Any

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"
raiseExceptions = True

_names = {0: "NOTSET", 10: "DEBUG", 20: "INFO", 30: "WARNING", 40: "ERROR", 50: "CRITICAL"}
_levels = {name: level for level, name in _names.items()} | {"WARN": WARN, "FATAL": FATAL}
_started = time.time()
_disabled_up_to = NOTSET


def addLevelName(level: int, levelName: str) -> None:
    _names[level], _levels[levelName] = levelName, level


def getLevelName(level: Any) -> Any:
    """Return the name for a number, or the number for a name."""
    return _names.get(level) or _levels.get(level, f"Level {level}")


def _as_level(level: int | str) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _levels:
        raise ValueError(f"Unknown level: {level!r}")
    return _levels[level]


def disable(level: int | str = CRITICAL) -> None:
    """Drop all messages up to this level, whatever their logger."""
    global _disabled_up_to
    _disabled_up_to = _as_level(level)


class LogRecord:
    """One event. Its attributes are what a format can name."""

    def __init__(
        self,
        name: str,
        level: int,
        pathname: str,
        lineno: int,
        msg: object,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        sinfo: str | None = None,
    ) -> None:
        self.name, self.msg, self.levelno, self.levelname = name, msg, level, getLevelName(level)
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        self.pathname, self.lineno, self.funcName = pathname, lineno, func
        self.filename = os.path.basename(pathname)
        self.module = os.path.splitext(self.filename)[0]
        self.exc_info, self.exc_text, self.stack_info = exc_info, None, sinfo
        self.created = time.time()
        self.msecs, self.relativeCreated = self.created % 1 * 1000 // 1, (self.created - _started) * 1000
        self.process, self.processName = os.getpid(), "MainProcess"
        self.thread, self.threadName, self.taskName = 1, "MainThread", None

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'


def _substitute(template: str, fields: dict[str, object]) -> str:
    from string import Template

    return Template(template).substitute(fields)


# For each style: how it spells a field, and how it fills a format.
_STYLES: dict[str, tuple[str, Callable[[str, dict[str, object]], str]]] = {
    "%": ("%(NAME)s", str.__mod__),
    "{": ("{NAME}", str.format_map),
    "$": ("${NAME}", _substitute),
}


def _plain_format(style: str, *fields: str) -> str:
    if style not in _STYLES:
        raise ValueError("Style must be one of: %,{,$")
    return ":".join(_STYLES[style][0].replace("NAME", field) for field in fields)


class Formatter:
    """Turns a record into text."""

    converter = time.localtime

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        *,
        defaults: dict[str, object] | None = None,
    ) -> None:
        message_only = _plain_format(style, "message")
        self._fmt, self.datefmt = fmt or message_only, datefmt
        self._fill, self._defaults = _STYLES[style][1], defaults or {}

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        moment = self.converter(record.created)  # type: ignore[misc, call-arg]
        return time.strftime(datefmt or f"%Y-%m-%d %H:%M:%S,{record.msecs:03.0f}", moment)

    def formatException(self, ei: Any) -> str:
        from traceback import format_exception

        return "".join(format_exception(*ei)).removesuffix("\n")

    def formatMessage(self, record: LogRecord) -> str:
        try:
            return self._fill(self._fmt, self._defaults | vars(record))
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}") from None

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        if "asctime" in self._fmt:
            record.asctime = self.formatTime(record, self.datefmt)
        if record.exc_info:
            record.exc_text = self.formatException(record.exc_info)
        text = self.formatMessage(record)
        for appendix in filter(None, (record.exc_text, record.stack_info)):
            text = text.removesuffix("\n") + "\n" + appendix
        return text


class Filter:
    """Passes the records of one logger and of those below it."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: LogRecord) -> bool:
        return not self.name or (record.name + ".").startswith(self.name + ".")


class Filterer:
    """What loggers and handlers have in common: a level and filters."""

    def __init__(self, level: int | str = NOTSET) -> None:
        self.level = _as_level(level)
        self.filters: list[Any] = []

    def setLevel(self, level: int | str) -> None:
        self.level = _as_level(level)

    def addFilter(self, filter: object) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: object) -> None:
        self.filters = [kept for kept in self.filters if kept != filter]

    def filter(self, record: LogRecord) -> bool:
        return all(getattr(test, "filter", test)(record) for test in self.filters)


class Handler(Filterer):
    """Sends records somewhere. A subclass defines emit()."""

    formatter: Formatter | None = None
    name: str | None = None

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or _MESSAGE_ONLY).format(record)

    def handle(self, record: LogRecord) -> bool:
        if passed := self.filter(record):
            self.emit(record)
        return passed

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handleError(self, record: LogRecord) -> None:
        if raiseExceptions:
            report = _MESSAGE_ONLY.formatException(sys.exc_info())
            details = f"Message: {record.msg!r}\nArguments: {record.args}"
            print("--- Logging error ---", report, details, sep="\n", file=sys.stderr)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _target(self) -> object:
        return ""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._target()}".rstrip() + f" ({getLevelName(self.level)})>"


class NullHandler(Handler):
    def emit(self, record: LogRecord) -> None:
        pass


class StreamHandler(Handler):
    """Writes records to a stream, by default sys.stderr."""

    terminator = "\n"

    def __init__(self, stream: IO[str] | None = None) -> None:
        super().__init__()
        self.stream: Any = sys.stderr if stream is None else stream

    def setStream(self, stream: IO[str]) -> object:
        self.flush()
        previous, self.stream = self.stream, stream
        return previous

    def emit(self, record: LogRecord) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception:  # noqa: BLE001
            self.handleError(record)

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def _target(self) -> object:
        return getattr(self.stream, "name", "")


class FileHandler(StreamHandler):
    """Writes records to a file."""

    def __init__(
        self,
        filename: str,
        mode: str = "a",
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        super().__init__()
        self.baseFilename, self.mode, self.encoding, self.errors = os.path.abspath(filename), mode, encoding, errors
        self.stream = None if delay else self._open()

    def _open(self) -> IO[str]:
        file = open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)  # noqa: SIM115
        # Opening it again after close() must not wipe what was logged.
        self.mode = "a"
        return file

    def emit(self, record: LogRecord) -> None:
        self.stream = self.stream or self._open()
        super().emit(record)

    def close(self) -> None:
        stream, self.stream = self.stream, None
        if stream:
            stream.close()

    def _target(self) -> object:
        return self.baseFilename


def _caller(levels: int) -> FrameType:
    frame = sys._getframe()
    while frame.f_back and (frame.f_globals is globals() or (levels := levels - 1) > 0):
        frame = frame.f_back
    return frame


class _Levels:
    """A method for each level, all of which go through log()."""

    log: Callable[..., None]

    def debug(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(DEBUG, msg, *args, **kwargs)

    def info(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(INFO, msg, *args, **kwargs)

    def warning(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(WARNING, msg, *args, **kwargs)

    def error(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(ERROR, msg, *args, **kwargs)

    def critical(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.log(CRITICAL, msg, *args, **kwargs)

    def exception(self, msg: object, *args: object, exc_info: object = True, **kwargs: Any) -> None:
        """Log an error, with the traceback of the exception that is being handled."""
        self.log(ERROR, msg, *args, exc_info=exc_info, **kwargs)

    warn, fatal = warning, critical


class Logger(Filterer, _Levels):
    """A named source of records. Get one from getLogger()."""

    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__(level)
        self.name, self.propagate, self.disabled = name, True, False
        self.parent: Logger | None = None
        self.handlers: list[Handler] = []

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        self.handlers = [kept for kept in self.handlers if kept is not hdlr]

    def _reachable_handlers(self) -> list[Handler]:
        return self.handlers + (self.parent._reachable_handlers() if self.propagate and self.parent else [])

    def hasHandlers(self) -> bool:
        return bool(self._reachable_handlers())

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        return level >= self.getEffectiveLevel() and level > _disabled_up_to and not self.disabled

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if not isinstance(level, int):
            raise TypeError("level must be an integer")
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(
        self,
        level: int,
        msg: object,
        args: tuple[object, ...],
        exc_info: object = None,
        extra: dict[str, object] | None = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        if isinstance(exc_info, BaseException):
            exc_info = (type(exc_info), exc_info, exc_info.__traceback__)
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        frame, stack = _caller(stacklevel), None
        if stack_info:
            from traceback import format_stack

            stack = "Stack (most recent call last):\n" + "".join(format_stack(frame)).removesuffix("\n")
        code = frame.f_code
        record = LogRecord(self.name, level, code.co_filename, frame.f_lineno, msg, args, exc_info, code.co_name, stack)
        for key, value in (extra or {}).items():
            if hasattr(record, key) or key in ("message", "asctime"):
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            setattr(record, key, value)
        self.handle(record)

    def handle(self, record: LogRecord) -> None:
        if self.disabled or not self.filter(record):
            return
        handlers = self._reachable_handlers()
        if not handlers and record.levelno >= WARNING:
            StreamHandler().emit(record)
        for handler in handlers:
            if record.levelno >= handler.level:
                handler.handle(record)


class RootLogger(Logger):
    pass


class LoggerAdapter(_Levels):
    """Adds the same extra fields to every record."""

    def __init__(self, logger: Logger, extra: dict[str, object] | None = None) -> None:
        self.logger, self.extra = logger, extra

    def __getattr__(self, name: str) -> object:
        return getattr(self.logger, name)

    def process(self, msg: object, kwargs: dict[str, Any]) -> tuple[object, dict[str, Any]]:
        return msg, kwargs | {"extra": self.extra}

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if self.logger.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)


_MESSAGE_ONLY = Formatter()
root = RootLogger("root", WARNING)
_loggers: dict[str, Logger] = {"": root, "root": root}


def getLogger(name: str | None = None) -> Logger:
    """Return the logger with this dotted name, or the root."""
    name = name or ""
    if not isinstance(name, str):
        raise TypeError("A logger name must be a string")
    if name not in _loggers:
        _loggers[name] = Logger(name)
        _loggers[name].parent = getLogger(name.rpartition(".")[0])
    return _loggers[name]


def basicConfig(
    *,
    filename: str | None = None,
    filemode: str = "a",
    format: str | None = None,
    datefmt: str | None = None,
    style: str = "%",
    level: int | str | None = None,
    stream: IO[str] | None = None,
    handlers: Iterable[Handler] | None = None,
    force: bool = False,
    encoding: str | None = None,
    errors: str | None = "backslashreplace",
) -> None:
    """Give the root logger a handler, unless it has one."""
    while force and root.handlers:
        root.handlers.pop().close()
    if root.handlers:
        return
    if handlers is None:
        if filename and stream:
            raise ValueError("'stream' and 'filename' should not be specified together")
        handlers = [FileHandler(filename, filemode, encoding, errors=errors) if filename else StreamHandler(stream)]
    elif filename or stream:
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    formatter = Formatter(format or _plain_format(style, "levelname", "name", "message"), datefmt, style)
    for handler in handlers:
        handler.formatter = handler.formatter or formatter
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)


def log(level: int, msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger, first giving it a handler if it has none."""
    if not root.handlers:
        basicConfig()
    root.log(level, msg, *args, **kwargs)


def shutdown() -> None:
    for logger in _loggers.values():
        for handler in logger.handlers:
            handler.flush()
            handler.close()


_on_root = _Levels()
_on_root.log = log
debug, info, warning, error = _on_root.debug, _on_root.info, _on_root.warning, _on_root.error
critical, exception = _on_root.critical, _on_root.exception
warn, fatal = warning, critical
