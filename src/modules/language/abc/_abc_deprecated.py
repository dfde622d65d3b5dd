"""The old spellings of `abstractmethod` under another decorator."""

from typing import Any

__name__ = "abc"


class abstractclassmethod(classmethod):
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        callable.__isabstractmethod__ = True
        super().__init__(callable)


class abstractstaticmethod(staticmethod):
    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        callable.__isabstractmethod__ = True
        super().__init__(callable)


class abstractproperty(property):
    __isabstractmethod__ = True
