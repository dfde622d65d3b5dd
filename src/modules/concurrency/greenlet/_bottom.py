"""The parts of `greenlet` that must be frames, since only Python code can be switched to and from."""

from __future__ import annotations

from greenlet import _finish, getcurrent  # type: ignore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _bottom(run: Any, args: Any, keywords: Any) -> None:
    """The first frame of every greenlet. It never returns, as there is nothing below it."""
    try:
        outcome = [run(*args, **keywords), None]
    except BaseException as error:  # noqa: BLE001
        outcome = [None, error.with_traceback(error.__traceback__ and error.__traceback__.tb_next)]
    del run, args, keywords
    _finish(outcome)


def _unwind(abandoned: Any) -> None:
    abandoned.parent = getcurrent()
    abandoned.throw()
