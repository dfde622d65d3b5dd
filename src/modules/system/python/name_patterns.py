"""Matching file names against shell patterns: *, ?, [seq] and [!seq]."""

import os.path
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = ["filter", "filterfalse", "fnmatch", "fnmatchcase", "translate"]

_TOKEN = re.compile(r"(\*+)|(\?)|\[(!|(?!!))(.[^\]]*)\]|.", re.DOTALL)
_MEMBER = re.compile(r"(.)(?:-(.))?", re.DOTALL)
_compiled: dict[str, re.Pattern[str]] = {}


def _one_of(members: str, negated: bool) -> str:
    ranges = "".join(
        re.escape(low) + (high and "-" + re.escape(high))
        for low, high in _MEMBER.findall(members)
        if low <= (high or low)
    )
    if not ranges:
        return "." if negated else "(?!)"
    return f"[^{ranges}]" if negated else f"[{ranges}]"


def _translate_token(token: re.Match[str]) -> str:
    stars, question, negation, members = token.groups()
    if members:
        return _one_of(members, bool(negation))
    return ".*" if stars else "." if question else re.escape(token[0])


def translate(pat: str) -> str:
    """Return a regular expression that matches what the pattern does."""
    return rf"(?s:{_TOKEN.sub(_translate_token, pat)})\z"


def fnmatchcase(name: str, pat: str) -> bool:
    """Whether the name matches, in the same case."""
    if pat not in _compiled:
        if len(_compiled) > 500:
            _compiled.clear()
        _compiled[pat] = re.compile(translate(pat))
    return _compiled[pat].match(name) is not None


def fnmatch(name: str, pat: str) -> bool:
    """Whether the name matches. Case is ignored on Windows."""
    return fnmatchcase(os.path.normcase(name), os.path.normcase(pat))


def filter(names: Iterable[str], pat: str) -> list[str]:
    """Return the names that match."""
    return [name for name in names if fnmatch(name, pat)]


def filterfalse(names: Iterable[str], pat: str) -> list[str]:
    """Return the names that do not match."""
    return [name for name in names if not fnmatch(name, pat)]
