from __future__ import annotations

import collections
import dataclasses
import pprint
import sys
from dataclasses import InitVar as Setup
from typing import ClassVar as Shared


@dataclasses.dataclass
class Record:
    total: Shared[int] = 0
    seed: Setup[int] = 1
    other: elsewhere.ClassVar[int] = 2
    _: dataclasses.KW_ONLY
    size: int = 3


print([(field.name, field.kw_only) for field in dataclasses.fields(Record)], Record(5, 6))
words = "a generator pauses at each yield and resumes where it left off".split()
for wrapped in collections.UserList(words), collections.UserDict.fromkeys(words), collections.UserString(" ".join(words)):
    pprint.pprint(wrapped, width=30)
print(len(sys.flags), sys.flags.isolated, sys.flags.int_max_str_digits)
print([f"{n}{'é生'}{n}" for n in (0, 9, 10, 9_999_999, 10_000_000, -1)])
