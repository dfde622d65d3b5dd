"""What the random programs use, and the driver that logs all that can be seen of them."""

import gc
import sys
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from typing import Any

try:
    import pykont  # type: ignore[import-not-found,unused-ignore]

    CAN_FORK = pykont.engine == "cps"
except ImportError:
    CAN_FORK = False

log: list[str] = []


class Red(Exception):
    pass


class Blue(Exception):
    pass


def note(value: Any) -> Any:
    log.append(f"note {value!r}")
    return value


def number(value: Any) -> int:
    return value if isinstance(value, int) else len(repr(value))


def last(_: Any, keyword: Any) -> Any:
    return keyword


def fail(tag: int) -> None:
    raise Blue(tag)


def handling() -> str:
    return repr(sys.exception())


class Noisy:
    """Shows when a temporary is dropped."""

    def __init__(self, tag: int) -> None:
        self.tag = tag

    def __del__(self) -> None:
        log.append(f"dropped {self.tag}")


class Pause:
    def __init__(self, value: Any) -> None:
        self.value = value

    def __await__(self) -> Generator[Any, Any, Any]:
        return (yield self.value)


class Plain:
    """A delegate with no send, throw or close."""

    def __init__(self, tag: int) -> None:
        self.tag = tag

    def __iter__(self) -> Iterator[int]:
        return iter([self.tag] * (self.tag % 3))

    __await__ = __iter__


class Polite:
    """A delegate that has the whole protocol without being a generator."""

    def __init__(self, tag: int) -> None:
        self.left = tag % 3

    def __iter__(self) -> "Polite":
        return self

    __await__ = __iter__

    def __next__(self) -> Any:
        return self.send("next")

    def send(self, value: Any) -> Any:
        self.left -= 1
        if self.left < 0:
            raise StopIteration(value)
        return value

    def throw(self, error: BaseException) -> Any:
        if isinstance(error, Red):
            return self.send("caught")
        raise Blue("refused")

    def close(self) -> None:
        note("closed politely")


class Manager:
    def __init__(self, tag: Any, swallows: bool = False) -> None:
        self.tag, self.swallows = tag, swallows

    def __enter__(self) -> Any:
        return note(("enter", self.tag))

    def __exit__(self, kind: object, error: object, _: object) -> bool:
        note(("exit", self.tag, kind, error, handling()))
        return self.swallows

    async def __aenter__(self) -> Any:
        await Pause("entering")
        return self.__enter__()

    async def __aexit__(self, *details: object) -> bool:
        if self.tag == 0:
            await Pause("leaving")
        return self.__exit__(*details)


def source(tag: int) -> Iterator[int]:
    try:
        yield from range(tag % 3)
    finally:
        note(("source ends", handling()))


async def async_source(tag: int) -> AsyncIterator[int]:
    for item in range(tag % 3):
        yield await Pause(item)


def describe(error: BaseException | None) -> str:
    if error is None:
        return "nothing"
    places, entry = [], error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_name in ("inner", "outer"):
            places.append(entry.tb_lineno)
        entry = entry.tb_next
    return f"{error!r} at {places}, cause {error.__cause__!r}, during {describe(error.__context__)}"


def part(subject: Any, generator_name: str, coroutine_name: str) -> Any:
    return getattr(subject, generator_name, None) or getattr(subject, coroutine_name, None)


def state(subject: Any) -> str:
    """The line and variables of each frame in a chain of delegation."""
    frame = part(subject, "gi_frame", "cr_frame")
    if frame is None:
        return type(subject).__name__
    shown = [frame.f_locals.get(name, "unbound") for name in ("x", "y", "fuel", "box", "error")]
    paused = bool(part(subject, "gi_suspended", "cr_suspended"))
    return f"line {frame.f_lineno} {paused} {shown} > {state(part(subject, 'gi_yieldfrom', 'cr_await'))}"


def first_item(subject: Any) -> Any:
    for item in subject:
        return item
    return "exhausted"


def act(subject: Any, action: str) -> Any:
    errors = {"red": Red, "blue": Blue, "stop": StopIteration, "exit": GeneratorExit}
    if action in errors:
        return subject.throw(errors[action]("thrown"))
    if action == "close":
        return subject.close()
    if action == "send":
        return subject.send(7)
    if not hasattr(subject, "__next__"):
        return subject.send(None)
    if action == "inner":
        return next(subject.gi_yieldfrom or subject)
    return first_item(subject) if action == "loop" else next(subject)


def drive(subject: Any, actions: list[str]) -> list[tuple[Any, list[str], int]]:
    """Return each fork made, with the actions that were left and the log's length at the time."""
    forks = []
    for done, action in enumerate(actions, 1):
        if action == "fork":
            if CAN_FORK and getattr(subject, "gi_frame", None):
                forks.append((pykont.fork(subject), [left for left in actions[done:] if left != "fork"], len(log)))
            continue
        try:
            log.append(f"{action} gives {act(subject, action)!r}")
        except BaseException as error:  # noqa: BLE001
            log.append(f"{action} raises {describe(error)}")
        log.append(state(subject))
    return forks


def settled(lines: list[str]) -> Iterator[str]:
    """A dropped generator that refuses to close can be left in a cycle, so nothing after that is certain."""
    for line in lines:
        yield line
        if line.startswith("ignored") and "ignored GeneratorExit" in line:
            return


def lasting(lines: list[str]) -> list[str]:
    """A fork shares exceptions with its original, so what their tracebacks hold and when that dies can differ."""
    return [line.partition(" at [")[0] for line in settled(lines) if not line.startswith("dropped")]


def check(function: Callable[[], Any], actions: list[str]) -> None:
    log.clear()
    subject = function()
    # Most runs start it first, or they would end at once.
    forks = drive(subject, ["next", *actions] if len(actions) % 8 else actions)
    driven = len(log)
    del subject
    original = log.copy()
    print(*settled(original), sep="\n")
    # What is left of an original that refused to close dies with the tracebacks that its forks hold, in their runs.
    refused = any("ignored GeneratorExit" in line for line in original[driven:])
    for fork, left, start in [] if refused else forks:
        log.clear()
        drive(fork, left)
        if lasting(log) != lasting(original[start:driven]):
            print("but a fork went on:", *log, sep="\n")
    print("-- end --")


# When cycles are collected is no part of the language.
gc.disable()
sys.unraisablehook = lambda ignored: log.append(f"ignored {ignored.exc_value!r}")
