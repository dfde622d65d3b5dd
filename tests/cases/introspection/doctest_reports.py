"""
>>> list(countdown(2))
[2, 1]
"""

import doctest


def countdown(n):
    """Count down.

    >>> g = countdown(1)
    >>> next(g)
    1
    >>> next(g)
    Traceback (most recent call last):
      ...
    StopIteration
    >>> g  # doctest: +ELLIPSIS
    <generator object countdown at 0x...>
    >>> list(countdown(3))  # doctest: +NORMALIZE_WHITESPACE
    [3,   2,
     1]
    >>> print("a\\n\\nb")
    a
    <BLANKLINE>
    b
    >>> int("x")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    ValueError: anything
    >>> never()  # doctest: +SKIP
    """
    yield from range(n, 0, -1)


class Wrong:
    def method(self):
        """
        >>> 1 + 1
        3
        >>> print("surprise")
        >>> for n in countdown(4):  # doctest: +REPORT_UDIFF
        ...     print(n)
        4
        3
        0
        1
        """


def undocumented():
    pass


print(doctest.testmod())
print(doctest.testmod(verbose=True, optionflags=doctest.REPORT_ONLY_FIRST_FAILURE))
with open("page.txt", "w") as page:
    page.write("Text.\n\n  >>> x = 2\n  >>> x * y\n  6\n  >>> x\n")
print(doctest.testfile("page.txt", extraglobs={"y": 3}))
doctest.run_docstring_examples(">>> 1\n2\n", {}, name="text")
