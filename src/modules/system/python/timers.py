"""Timing small pieces of code."""

import gc
import itertools
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Code = str | Callable[[], object]
    type Clock = Callable[[], float]

__all__ = ["Timer", "default_timer", "repeat", "timeit"]

default_number = 1_000_000
default_repeat = 5
default_timer = time.perf_counter


def _as_block(code: Code, role: str, depth: int) -> str:
    if callable(code):
        code = f"_{role}()"
    elif isinstance(code, str):
        # On its own, so that a `return` or `yield` is refused instead of changing the loop.
        compile(code, "<timeit-src>", "exec")
    else:
        raise ValueError(f"{role} is neither a string nor callable")  # noqa: TRY004
    return "".join("    " * depth + line + "\n" for line in (code if code.strip() else "pass").split("\n"))


class Timer:
    """Times a statement, after running setup once. Each is source text or a function."""

    def __init__(
        self,
        stmt: Code = "pass",
        setup: Code = "pass",
        timer: Clock = default_timer,
        globals: dict[str, Any] | None = None,
    ) -> None:
        self.timer = timer
        self.src = (
            "def inner(_rounds, _clock, _setup, _stmt):\n"
            + _as_block(setup, "setup", 1)
            + "    _began = _clock()\n    for _round in _rounds:\n"
            + _as_block(stmt, "stmt", 2)
            + "    return _clock() - _began\n"
        )
        made: dict[str, Any] = {}
        namespace = {"__name__": __name__} if globals is None else globals
        exec(compile(self.src, "<timeit-src>", "exec"), namespace, made)  # noqa: S102
        self._measure, self._code = made["inner"], (setup, stmt)

    def timeit(self, number: int = default_number) -> float:
        """Return the seconds that number runs take, with the cycle collector off."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            seconds: float = self._measure(itertools.repeat(None, number), self.timer, *self._code)
        finally:
            if was_collecting:
                gc.enable()
        return seconds

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> list[float]:
        """Return the results of several calls of timeit()."""
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Callable[[int, float], object] | None = None) -> tuple[int, float]:
        """Return the first of 1, 2, 5, 10, 20... runs that takes 0.2 seconds, and what it took."""
        for number in (digit * 10**zeros for zeros in range(8) for digit in (1, 2, 5)):
            seconds = self.timeit(number)
            if callback:
                callback(number, seconds)
            if seconds >= 0.2:
                break
        return number, seconds


def timeit(
    stmt: Code = "pass",
    setup: Code = "pass",
    timer: Clock = default_timer,
    number: int = default_number,
    globals: dict[str, Any] | None = None,
) -> float:
    """Return the seconds that it takes to run stmt number times."""
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: Code = "pass",
    setup: Code = "pass",
    timer: Clock = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: dict[str, Any] | None = None,
) -> list[float]:
    """Return the results of several calls of timeit()."""
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)


def _main(arguments: list[str]) -> None:
    options: dict[str, list[str]] = {"-n": [], "-r": [], "-s": []}
    while arguments and arguments[0].startswith("-"):
        if arguments[0] not in options or len(arguments) < 2:
            sys.exit("usage: pykont -m timeit [-n NUMBER] [-r REPEAT] [-s SETUP]... [STATEMENT]...")
        flag, value, *arguments = arguments
        options[flag].append(value)
    timer = Timer("\n".join(arguments), "\n".join(options["-s"]))
    number = int(options["-n"][-1]) if options["-n"] else timer.autorange()[0]
    results = timer.repeat(int(options["-r"][-1]) if options["-r"] else default_repeat, number)
    best = min(results) / number
    units = [("sec", 1.0), ("msec", 1e-3), ("usec", 1e-6)]
    unit, scale = next((choice for choice in units if best >= choice[1]), ("nsec", 1e-9))
    print(f"{number} loop{'s' * (number != 1)}, best of {len(results)}: {best / scale:.3g} {unit} per loop")


if __name__ == "__main__":
    _main(sys.argv[1:])
