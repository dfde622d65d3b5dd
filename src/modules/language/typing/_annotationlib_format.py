"""`Format`, which is apart so that `annotationlib` need not import `enum`."""

from enum import IntEnum

__name__ = "annotationlib"


class Format(IntEnum):
    VALUE = 1
    VALUE_WITH_FAKE_GLOBALS = 2
    FORWARDREF = 3
    STRING = 4
