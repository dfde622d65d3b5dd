"""Fails if a long run leaves much less of the Rust stack free than a short one."""

import sys
from collections.abc import Callable, Generator


def headroom() -> int:
    """How often a built-in can call back into Python before the Rust stack is used up."""
    depth = 0

    def descend(_: object) -> None:
        nonlocal depth
        depth += 1
        sorted([0], key=descend)

    try:
        descend(None)
    except RecursionError:
        pass
    return depth


def after_loop(passes: int) -> int:
    while passes:
        passes -= 1
    return headroom()


def after_ping_pong(passes: int) -> int:
    def player() -> Generator[int]:
        for _ in range(passes):
            yield 0
        yield headroom()

    for ball in player():
        last = ball
    return last


def after_straight_line(steps: int) -> int:
    scope = {"headroom": headroom}
    exec("def run(x):\n" + f"    x = {'-' * 100}x\n" * (steps // 100) + "    return headroom()", scope)
    run: Callable[..., int] = scope["run"]
    return run(1)


sys.setrecursionlimit(10**9)
at_rest = headroom()
for measure in after_loop, after_ping_pong, after_straight_line:
    used = 1 - measure(100_000) / at_rest
    assert used < 0.03, f"{used:.0%} of the stack is in use {measure.__name__}"
