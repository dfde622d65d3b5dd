"""What formatting a Fraction and a Decimal share: reading the specification, and grouping and padding the digits."""

import re

_SYNTAX = re.compile(
    r"(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)(0(?=\d))?(\d*)([,_]?)(?:\.(\d*)([,_]?))?([eEfFgGn%]?)", re.DOTALL
)


class Specification:
    def __init__(self, match: re.Match[str]) -> None:
        self.fill, self.align, self.sign, self.no_negative_zero, self.alternate, self.zeros = match.groups("")[:6]
        self.width, self.grouping, self.precision, self.late_grouping, self.style = match.groups("")[6:]
        self.has_point = match[9] is not None

    def decimals(self, digits: str) -> str:
        """The point and the digits after it."""
        grouped = self.late_grouping.join(digits[at : at + 3] for at in range(0, len(digits), 3))
        return ("." if digits or self.alternate else "") + grouped

    def lay_out(self, is_negative: bool, whole: str, tail: str) -> str:
        sign = "-" if is_negative else self.sign.strip("-")
        room = max(int(self.width or 0) - len(sign), 0)
        if self.zeros and whole:
            wanted = room - len(tail)
            whole = whole.zfill(wanted - (wanted - 1) // 4 if self.grouping else wanted)
        groups = [whole[max(end - 3, 0) : end] for end in range(len(whole), 0, -3)]
        body = self.grouping.join(reversed(groups)) + tail
        if self.align == "=":
            return sign + body.rjust(room, self.fill or " ")
        return format(sign + body, f"{self.fill or ' '}{self.align or '>'}{self.width}")


def parse(text: str) -> Specification | None:
    match = _SYNTAX.fullmatch(text)
    return Specification(match) if match and not (match[2] and match[6]) else None
