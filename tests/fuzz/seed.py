"""Fills the folder given as the argument with first inputs for the fuzzer, cut from the test cases."""

import re
import sys
from pathlib import Path

LONGEST = 600

KINDS = {
    "s": r"(?m)^[^\s#].*\n(?:(?:[ \t]|else|elif|except|finally).*\n)+",
    "f": r"""["']([^"'\n]*(?:%[-+#.\d]*[a-z]|\{\w*[:!])[^"'\n]*)["']|\{\w+:([^{}\s]+)\}""",
    "p": r"""\br["']([^"'\n]+)["']""",
}


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    cases = sorted((Path(__file__).resolve().parent.parent / "cases").rglob("*.py"))
    text = "\n".join(case.read_text(encoding="utf-8", errors="ignore") for case in cases)
    for kind, pattern in KINDS.items():
        pieces = {match[match.lastindex or 0] for match in re.finditer(pattern, text)}
        for number, piece in enumerate(sorted(piece for piece in pieces if len(piece) <= LONGEST)):
            (folder / f"{kind}{number}").write_text(kind + piece, encoding="utf-8")


main(Path(sys.argv[1]))
