"""doctest's option flags, and comparing output under them."""

from typing import Any

from _doctest_diff import unified_diff

OPTIONFLAGS_BY_NAME: dict[str, int] = {}
BLANKLINE_MARKER = "<BLANKLINE>"


def register_optionflag(name: str) -> int:
    return OPTIONFLAGS_BY_NAME.setdefault(name, 1 << len(OPTIONFLAGS_BY_NAME))


DONT_ACCEPT_TRUE_FOR_1 = register_optionflag("DONT_ACCEPT_TRUE_FOR_1")
DONT_ACCEPT_BLANKLINE = register_optionflag("DONT_ACCEPT_BLANKLINE")
NORMALIZE_WHITESPACE = register_optionflag("NORMALIZE_WHITESPACE")
ELLIPSIS = register_optionflag("ELLIPSIS")
SKIP = register_optionflag("SKIP")
IGNORE_EXCEPTION_DETAIL = register_optionflag("IGNORE_EXCEPTION_DETAIL")
REPORT_UDIFF = register_optionflag("REPORT_UDIFF")
REPORT_CDIFF = register_optionflag("REPORT_CDIFF")
REPORT_NDIFF = register_optionflag("REPORT_NDIFF")
REPORT_ONLY_FIRST_FAILURE = register_optionflag("REPORT_ONLY_FIRST_FAILURE")
FAIL_FAST = register_optionflag("FAIL_FAST")


def indent(text: str) -> str:
    return "\n".join(line and "    " + line for line in text.split("\n"))


def mark_blank_lines(output: str) -> str:
    return "".join((line if line.strip(" ") else BLANKLINE_MARKER) + "\n" for line in output.split("\n")[:-1])


def _fits(pattern: str, text: str) -> bool:
    """Whether the text fits, with '...' standing for anything."""
    first, *others = pattern.split("...")
    if not others or not text.startswith(first):
        return pattern == text
    rest = text[len(first) :]
    for piece in filter(None, others[:-1]):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return rest.endswith(others[-1])


class OutputChecker:
    __module__ = "doctest"

    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        if want == got:
            return True
        if not optionflags & DONT_ACCEPT_TRUE_FOR_1 and (want, got) in (("1\n", "True\n"), ("0\n", "False\n")):
            return True
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            want = "\n".join("" if line.rstrip() == BLANKLINE_MARKER else line for line in want.split("\n"))
            got = "\n".join(line if line.strip() else "" for line in got.split("\n"))
        if optionflags & NORMALIZE_WHITESPACE:
            want, got = " ".join(want.split()), " ".join(got.split())
        return _fits(want, got) if optionflags & ELLIPSIS else want == got

    def output_difference(self, example: Any, got: str, optionflags: int) -> str:
        want = example.want
        if not optionflags & DONT_ACCEPT_BLANKLINE:
            got = mark_blank_lines(got)
        is_long = min(want.count("\n"), got.count("\n")) > 2
        if optionflags & REPORT_NDIFF:
            changes = unified_diff(want, got, len(want)).splitlines(keepends=True)[1:]
            lines = "".join(f"{line[0]} {line[1:]}" for line in changes)
            return "Differences (ndiff with -expected +actual):\n" + indent(lines)
        if optionflags & (REPORT_UDIFF | REPORT_CDIFF) and is_long:
            return "Differences (unified diff with -expected +actual):\n" + indent(unified_diff(want, got, 2))
        sides = {"Expected": want, "Got": got}
        return "".join(f"{side}:\n{indent(text)}" if text else f"{side} nothing\n" for side, text in sides.items())
