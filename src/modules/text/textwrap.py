"""Wrapping, indenting and shortening paragraphs."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = ["TextWrapper", "dedent", "fill", "indent", "shorten", "wrap"]

_SPACES = "\t\n\x0b\x0c\r "


def _is_letter(text: str) -> bool:
    return text == "_" or text.isalnum() and not text.isdecimal()


def _split_at_hyphens(word: str) -> Iterator[str]:
    """Breaks after a hyphen between parts of two letters or more, and around a dash between words."""
    shape = "".join("a" if _is_letter(character) else character for character in word)
    start = at = 0
    while (at := shape.find("-", at)) >= 0:
        end = len(shape) - len(shape[at:].lstrip("-"))
        before, after = shape[:at], shape[end : end + 3]
        if end == at + 1:
            if at > start and before.endswith(("aa", "a-a")) and after.startswith(("aa", "a-a")):
                yield word[start:end]
                start = end
        elif before and (before[-1].isalnum() or before[-1] in "!\"'&.,?") and after[:1].isalnum():
            yield from (word[start:at], word[at:end])
            start = end
        at = end
    yield word[start:]


def _ends_sentence(word: str) -> bool:
    word = word[:-1] if word.endswith(('"', "'")) else word
    return word.endswith((".", "!", "?")) and "a" <= word[-2:-1] <= "z"


class TextWrapper:
    """A set of options for wrapping."""

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.replace_whitespace = expand_tabs, tabsize, replace_whitespace
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.max_lines, self.placeholder = max_lines, placeholder

    def _chunks(self, text: str) -> list[str]:
        """The words, and the runs of spaces between them."""
        import re

        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate(str.maketrans(_SPACES, " " * len(_SPACES)))
        chunks = re.findall(f"[{_SPACES}]+|[^{_SPACES}]+", text)
        if self.break_on_hyphens and "-" in text:
            chunks = [part for chunk in chunks for part in (_split_at_hyphens(chunk) if "-" in chunk else [chunk])]
        if self.fix_sentence_endings:
            for at in range(1, len(chunks)):
                if chunks[at] == " " and _ends_sentence(chunks[at - 1]):
                    chunks[at] = "  "
        return chunks

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """Takes what fits from a stack of chunks."""
        line, left = [], room
        while pending and len(pending[-1]) <= left:
            line.append(pending.pop())
            left -= len(line[-1])
        if pending and len(word := pending[-1]) > room:
            if self.break_long_words and (left > 0 or room < 1):
                head = word[: max(left, 1)]
                if self.break_on_hyphens and "-" in head.lstrip("-"):
                    head = head[: head.rindex("-") + 1]
                line.append(head)
                pending[-1:] = [word[len(head) :]] if head != word else []
            elif not line:
                line.append(pending.pop())
        if self.drop_whitespace and line and line[-1].isspace():
            line.pop()
        return line

    def _cut_short(self, lines: list[str], margin: str, last: list[str]) -> list[str]:
        """Ends the text with the placeholder, dropping words to make room for it."""
        while last and (last[-1].isspace() or len(margin + "".join(last) + self.placeholder) > self.width):
            last.pop()
        if last:
            return [*lines, margin + "".join(last) + self.placeholder]
        if lines and len(extended := lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], extended]
        return [*lines, margin + self.placeholder.lstrip()]

    def wrap(self, text: str) -> list[str]:
        """The paragraph as a list of lines."""
        pending = self._chunks(text)[::-1]
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            margin = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(margin + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        lines: list[str] = []
        while pending:
            if lines and self.drop_whitespace and pending[-1].isspace():
                pending.pop()
            margin = self.subsequent_indent if lines else self.initial_indent
            if not (chunks := self._take_line(pending, self.width - len(margin))):
                continue
            line = margin + "".join(chunks)
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                is_all = not pending or self.drop_whitespace and len(pending) == 1 and pending[0].isspace()
                if not is_all or len(line) > self.width:
                    return self._cut_short(lines, margin, chunks)
            lines.append(line)
        return lines

    def fill(self, text: str) -> str:
        """The paragraph as one string of lines."""
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **options: Any) -> list[str]:
    """The paragraph as a list of lines."""
    return TextWrapper(width, **options).wrap(text)


def fill(text: str, width: int = 70, **options: Any) -> str:
    """The paragraph as one string of lines."""
    return TextWrapper(width, **options).fill(text)


def shorten(text: str, width: int, **options: Any) -> str:
    """The text on one line, with a placeholder for any words that do not fit."""
    return fill(" ".join(text.split()), width, max_lines=1, **options)


def dedent(text: str) -> str:
    """The text without the indentation that all of its lines share."""
    if not isinstance(text, str):
        raise TypeError(f"expected str object, not {type(text).__qualname__!r}")
    lines = ["" if line.isspace() else line for line in text.split("\n")]
    margins = {line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line}
    shared = min(margins, key=len, default="")
    while not all(margin.startswith(shared) for margin in margins):
        shared = shared[:-1]
    return "\n".join(line.removeprefix(shared) for line in lines)


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    """The text with a prefix on the chosen lines, by default those that are not blank."""
    is_chosen = predicate or str.strip
    return "".join(prefix + line if is_chosen(line) else line for line in text.splitlines(keepends=True))
