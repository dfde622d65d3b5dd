"""What the fuzz target does with a format or a pattern. Any exception that is not caught here is a finding."""

import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from functools import partial

warnings.simplefilter("ignore")

VALUES = [0, -1, 0x4E2D, 10**30, True, -0.0, 1234.5678, 1e308, 5e-324, float("nan"), 1 - 2j, "", "生成器a", None]
VALUES += [Fraction(-22, 7), datetime(2024, 2, 29, 13, 5)]
SUBJECTS = ["", "ab1 _a\n", "生成é\nAa\n"]

# Huge widths and counts are valid, and would only use up the fuzzer's time. Those that overflow are kept.
HUGE_NUMBER = re.compile(r"(?<!\d)\d{4,10}(?!\d)")


def attempt(action: Callable[..., object], *arguments: object) -> None:
    with suppress(ValueError, TypeError, LookupError, AttributeError, OverflowError, MemoryError, re.PatternError):
        action(*arguments)


def format_with(data: bytes) -> None:
    text = data.decode(errors="ignore")
    if HUGE_NUMBER.search(text):
        return
    for value in VALUES:
        attempt(format, value, text)
        attempt(partial(text.format, a=value), value, 5, [value])
        for template in text, data:
            for arguments in value, (5, value), {"a": value}:
                attempt(template.__mod__, arguments)


def search_with(data: bytes) -> None:
    """The pattern may be followed by a tab and a replacement."""
    pattern, _, replacement = data.decode(errors="ignore").partition("\t")
    if HUGE_NUMBER.search(pattern + replacement):
        return
    for subject in SUBJECTS:
        attempt(re.fullmatch, pattern, subject)
        attempt(re.split, pattern, subject)
        attempt(re.sub, pattern, replacement, subject)
    attempt(re.findall, data, b"a\xff\n")
    re.purge()
