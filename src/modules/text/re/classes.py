"""The parts of re that are seldom needed."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PatternError(Exception):
    """A mistake in a pattern or in a replacement template."""

    __module__ = "re"

    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            newline = "\n" if isinstance(pattern, str) else b"\n"
            lines = pattern[:pos].split(newline)
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}"
            if newline in pattern:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


error = PatternError


class Scanner:
    """Splits text into tokens, given pairs of a pattern and an action."""

    __module__ = "re"

    def __init__(self, lexicon: list[tuple[str, Any]], flags: int = 0) -> None:
        self.lexicon = lexicon
        self.scanner = re.compile("|".join(f"(?P<_{n}>{rule[0]})" for n, rule in enumerate(lexicon)), flags)

    def scan(self, string: str) -> tuple[list[Any], str]:
        """The results of the actions, and the text that was left over."""
        tokens, done = [], 0
        while (found := self.scanner.match(string, done)) and found.end() > done:
            self.match, done = found, found.end()
            action = self.lexicon[int(str(found.lastgroup)[1:])][1]
            token = action(self, found[0]) if callable(action) else action
            if token is not None:
                tokens.append(token)
        return tokens, string[done:]
