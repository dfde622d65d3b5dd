import copy
from dataclasses import KW_ONLY, InitVar, asdict, astuple, dataclass, field, fields, make_dataclass, replace
from typing import ClassVar


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@dataclass(order=True)
class Task:
    rank: int
    tags: list[str] = field(default_factory=list, compare=False)
    scale: InitVar[int] = 1
    count: ClassVar[int] = 0
    _: KW_ONLY
    note: str = field(default="", repr=False)

    def __post_init__(self, scale):
        self.rank *= scale


@dataclass(frozen=True, slots=True)
class Node:
    value: int
    next: Node | None = None

    def kind(self):
        return super().__repr__()[:14]


chain = Node(1, Node(2))
show(
    lambda: (
        Task(2, scale=3),
        Task(1) < Task(2),
        Task(1, ["a"]) == Task(1),
        Task(1) == 1,
        Task.__match_args__,
        Task.__hash__,
    )
)
show(lambda: ([item.name for item in fields(Task)], Task.__doc__))
show(
    lambda: (
        chain,
        asdict(chain),
        astuple(chain),
        replace(chain, value=5),
        copy.replace(chain, next=None),
        copy.deepcopy(chain),
    )
)
show(lambda: (hash(chain) == hash(Node(1, Node(2))), Node.__slots__, chain.kind()))
show(lambda: setattr(chain, "value", 2))
show(lambda: Task())
show(lambda: Task(1, [], 1, "note"))
show(lambda: fields(1))
show(lambda: make_dataclass("Pair", ["a", ("b", int, 2)])(1))
show(lambda: make_dataclass("Bad", [("a", list, [])]))
show(lambda: make_dataclass("Bad", [("a", int, 1), "b"]))
show(lambda: make_dataclass("Bad", ["c"], bases=(Node,)))
show(lambda: make_dataclass("Late", [("a", list, field(init=False, default_factory=list))])())
looped = Task(1)
looped.tags.append(looped)
print(looped)
