"""What the program is running on."""

import sys


def system() -> str:
    return "Windows" if sys.platform == "win32" else sys.platform.capitalize()


def machine() -> str:
    name: str = sys._machine  # type: ignore[attr-defined]
    spellings = {("win32", "x86_64"): "AMD64", ("win32", "aarch64"): "ARM64", ("darwin", "aarch64"): "arm64"}
    return spellings.get((sys.platform, name), name)


def platform() -> str:
    return f"{system()}-{machine()}"


def python_implementation() -> str:
    return "pykont"


def python_version() -> str:
    return sys.version.split()[0]


def python_version_tuple() -> tuple[str, ...]:
    return tuple(python_version().split("."))
