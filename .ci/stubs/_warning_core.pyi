from typing import Any

def warn(
    message: Any,
    category: type[Warning] | None = None,
    stacklevel: int = 1,
    source: Any = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None: ...
def warn_explicit(
    message: Any,
    category: type[Warning],
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: Any = None,
    module_globals: dict[str, Any] | None = None,
    source: Any = None,
) -> None: ...
def formatwarning(message: Any, category: type, filename: str, lineno: int, line: str | None = None) -> str: ...
def filters_changed() -> None: ...
