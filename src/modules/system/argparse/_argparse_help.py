"""The usage line and the help page of a parser."""

import os
import textwrap

from _argparse_actions import ONE_OR_MORE, OPTIONAL, SUPPRESS, ZERO_OR_MORE, Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WIDEST_MARGIN = 24
_SHAPES = {None: "{0}", OPTIONAL: "[{0}]", ZERO_OR_MORE: "[{0} ...]", ONE_OR_MORE: "{0} [{0} ...]"}


def _width() -> int:
    columns = os.environ.get("COLUMNS", "")
    return (int(columns) if columns.isdecimal() and int(columns) else 80) - 2


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), max(width, 11))


def _placeholder(action: Action) -> str:
    if action.metavar is None and action.choices is not None:
        return f"{{{','.join(map(str, action.choices))}}}"
    return action.metavar or (action.dest.upper() if action.option_strings else action.dest)


def _words(action: Action) -> str:
    shape = " ".join(["{0}"] * action.nargs) if isinstance(action.nargs, int) else _SHAPES[action.nargs]
    return shape.format(_placeholder(action))


def _in_usage(action: Action) -> str:
    text = " ".join([*action.option_strings[:1], _words(action)]).strip()
    return f"[{text}]" if action.option_strings and not action.required else text


def _in_list(action: Action) -> str:
    return (
        f"{', '.join(action.option_strings)} {_words(action)}".strip()
        if action.option_strings
        else _placeholder(action)
    )


def _visible(actions: list[Action]) -> list[Action]:
    return [action for action in actions if action.help != SUPPRESS]


def usage(parser: Any) -> str:
    if parser.usage is not None:
        return f"usage: {parser.usage % {'prog': parser.prog}}\n"
    options = [_in_usage(it) for it in _visible(parser._actions) if it.option_strings]
    positionals = [_in_usage(it) for it in _visible(parser._actions) if not it.option_strings]
    start = f"usage: {parser.prog}"
    if len(line := " ".join([start, *options, *positionals])) <= _width():
        return line + "\n"
    lines = [start]
    for parts in (options, positionals):
        for at, part in enumerate(parts):
            is_full = len(lines[-1]) + 1 + len(part) > _width() or (at == 0 and parts is positionals)
            if is_full and len(lines[-1]) > len(start):
                lines.append(" " * len(start))
            lines[-1] += " " + part
    return "\n".join(lines) + "\n"


def _entry(action: Action, margin: int, prog: str) -> list[str]:
    fields = vars(action) | {"prog": prog, "type": getattr(action.type, "__name__", action.type)}
    heading = "  " + _in_list(action)
    lines = [" " * margin + line for line in _wrap((action.help or "") % fields, _width() - margin)]
    if lines and len(heading) + 2 <= margin:
        return [heading + lines[0][len(heading) :], *lines[1:]]
    return [heading, *lines]


def page(parser: Any) -> str:
    def paragraph(text: str | None, margin: str = "") -> list[str]:
        lines = _wrap((text or "").replace("%(prog)s", parser.prog), _width() - len(margin))
        return [margin + line for line in lines]

    margin = min(max((len(_in_list(it)) for it in _visible(parser._actions)), default=0) + 4, _WIDEST_MARGIN)
    sections = [usage(parser).splitlines(), paragraph(parser.description)]
    for group in parser._groups:
        introduction = paragraph(group.description, "  ")
        entries = [line for action in _visible(group._actions) for line in _entry(action, margin, parser.prog)]
        if entries or introduction:
            sections.append(
                [f"{group.title}:"] * bool(group.title) + introduction + [""] * bool(introduction) + entries
            )
    return "\n\n".join("\n".join(lines) for lines in [*sections, paragraph(parser.epilog)] if lines) + "\n"
