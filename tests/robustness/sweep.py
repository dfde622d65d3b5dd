"""Calls built-in functions and methods with wrong and extreme arguments. `sweep` runs it, in an empty folder.

Each call is written to the file `call` first, so that a crash leaves its cause behind. The argument is the number of
the target to start from. The process ends after a short turn, so that a turn that does not end shows a hang.
"""

import importlib
import itertools
import random
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from typing import Any

MODULES = """builtins abc asyncio bisect codecs collections contextlib contextvars copy csv datetime fractions functools
gc greenlet heapq inspect io itertools json keyword math operator os os.path pykont queue random re string sys time
tracemalloc types typing unicodedata weakref""".split()  # noqa: SIM905

# These reach outside the process, wait, or change how the sweep itself runs.
LEFT_OUT = re.compile(
    r"""\.(open|FileIO|input|help|exit|quit|sleep|run|run_forever|setrecursionlimit|set_int_max_str_digits|disable)$
    | ^os\.(?!path\.|fs|strerror|urandom|stat$|lstat$|access$)
    | ^(queue\..*\.(get|put|join)|open\(.*\.__(init|new|class)__)$""",
    re.VERBOSE,
)

HELPERS = """
class Failing:
    def fail(self, *args): raise ArithmeticError
    __index__ = __float__ = __bool__ = __len__ = __iter__ = __hash__ = __eq__ = __lt__ = __repr__ = __call__ = fail
class Lying:
    def lie(self, *args): return self
    __index__ = __float__ = __len__ = __iter__ = __repr__ = __format__ = __round__ = __await__ = keys = read = lie
class Meddling:
    def meddle(self, *args):
        if hasattr(receiver, 'clear'): receiver.clear()
        return 1
    __index__ = __hash__ = __eq__ = __lt__ = __gt__ = __call__ = __bool__ = write = meddle
    def __iter__(self): yield self.meddle()
def generator(): yield (yield 1)
async def coroutine(): pass
async def stream(): yield 1
def subclass(base): return type('Sub', (base,), {})
def circular():
    items = []
    items.append(items)
    return items
"""

ARGUMENTS = [
    *("None", "True", "0", "1", "-1", "3", "300", "2**40", "2**62", "2**63 - 1", "-2**63", "2**64", "-10**400"),
    *("0.5", "-1e308", "math.inf", "math.nan", "1j", "''", "'a'", "'生成é\\0'", "'\\ud800'", "'utf-16'", "b''"),
    *("b'a\\xff'", "()", "(1, 'a')", "(2**63 - 1,) * 9", "[]", "[3, 1, 2]", "[('a', 1)]", "circular()", "{'a': 1}"),
    *("{1}", "slice(2**63, -2**63, -2**63)", "slice(1, None, 2**63 - 1)", "int", "ValueError", "ValueError()"),
    *("lambda *args: args", "generator()", "Failing()", "Lying()", "Meddling()", "[Meddling(), Meddling()]"),
    *("receiver", "datetime.timedelta.max", "fractions.Fraction(-1, 10**400)"),
]

RECEIVERS = [
    *("None", "True", "7", "-2**63", "10**30", "1e308", "1j", "'ab a'", "'生成 é'", "b'ab a'", "bytearray(b'ab a')"),
    *("(1, 2)", "[3, 1, 2]", "{1: 2, 'a': 3}", "{1, 2}", "frozenset({1})", "range(5)", "range(2**63 - 3, 2**63 + 1)"),
    *("slice(1, 2)", "object()", "memoryview(bytearray(4))", "{1: 2}.keys()", "{1: 2}.items()", "{1: 2}.values()"),
    *("iter([1])", "iter('a')", "iter(range(3))", "iter({1: 2})", "reversed([1])", "zip([1])", "enumerate([1])"),
    *("generator()", "coroutine()", "stream()", "stream().asend(None)", "stream().aclose()", "generator().gi_frame"),
    *("generator().gi_frame.f_locals", "generator.__code__", "(lambda a=1: a)", "len", "[].append", "list.append"),
    *("Lying().lie", "subclass(object)", "subclass(int)(1)", "subclass(list)([1])", "subclass(dict)(a=1)"),
    *("property(len)", "classmethod(len)", "super(int, 1)", "list[int]", "(int | str)", "vars(subclass(object))"),
    *("ValueError(1)", "OSError(2, 'a')", "SyntaxError('a', ('a', 1, 1, 'a'))", "StopIteration(1)"),
    *("UnicodeDecodeError('a', b'a', 0, 1, 'a')", "ExceptionGroup('a', [ValueError()])", "types.ModuleType('a')"),
    *("types.SimpleNamespace(a=1)", "collections.deque([1, 2], 3)", "collections.OrderedDict(a=1)"),
    *("collections.Counter('ab')", "collections.defaultdict(list)", "collections.namedtuple('P', 'x y')(1, 2)"),
    *("fractions.Fraction(1, 3)", "random.Random(1)", "datetime.date.max", "datetime.datetime.min", "datetime.UTC"),
    *("datetime.datetime.max.replace(tzinfo=datetime.UTC)", "datetime.time(1)", "datetime.timedelta.min"),
    *("re.compile('(a)|é')", "re.match('(?P<a>a)(b)?', 'a')", "io.StringIO('a\\né')", "io.BytesIO(b'a\\nb')"),
    *("open('scratch', 'w+')", "open('scratch', 'w+b')", "csv.writer(io.StringIO())", "functools.partial(max, 1)"),
    *("functools.lru_cache(1)(repr)", "itertools.tee([1])[0]", "weakref.ref(generator)", "queue.Queue(1)"),
    *("contextvars.ContextVar('a')", "contextvars.Context()", "greenlet.greenlet(repr)", "asyncio.Queue(1)"),
    *("asyncio.new_event_loop()", "asyncio.new_event_loop().create_future()", "pykont.snapshot(generator())"),
]

RANDOM_CALLS = 400
TURN_SECONDS = 1
WRONG_COUNT = re.compile(r"takes|expected .*arguments?, got|missing")

scope: dict[str, Any] = {"receiver": None}


def maker(expression: str) -> Callable[[], Any]:
    return eval(f"lambda: {expression}", scope)  # type: ignore[no-any-return]


def targets() -> Iterator[tuple[str, str]]:
    """Pairs of an expression and an attribute of its value. A method taken from its class gets a wrong `self`."""
    for module in MODULES:
        yield from ((module, name) for name in dir(sys.modules[module]) if not name.startswith("_"))
    for receiver in RECEIVERS:
        try:
            sample = maker(receiver)()
        except (TypeError, NameError):  # The frame engine has no snapshots.
            continue
        yield from ((f"({receiver})" if receiver[0] in "-0123456789" else receiver, name) for name in dir(sample))
        if not receiver.startswith(("open", "queue", "subclass")):
            yield from ((f"type({receiver})", name) for name in vars(type(sample)))


class Sweep:
    def __init__(self) -> None:
        self.journal = open("call", "wb", buffering=0)  # noqa: SIM115
        self.makers = {argument: maker(argument) for argument in ARGUMENTS}

    def target(self, number: int, owner: str, name: str) -> None:
        self.label, self.owner, self.name = f"{number} {owner}.{name}", maker(owner), name
        choose = random.Random(number).choices
        for count in range(6):
            if all(WRONG_COUNT.search(self.call(choose(ARGUMENTS, k=count))) for _ in range(4)):
                continue
            every = itertools.product(ARGUMENTS, repeat=count)
            for arguments in every if count < 3 else (choose(ARGUMENTS, k=count) for _ in range(RANDOM_CALLS)):
                self.call(list(arguments))

    def call(self, arguments: list[str]) -> str:
        """Makes one call and uses its result. Gives the message of a TypeError."""
        self.journal.seek(0)
        self.journal.write(f"{self.label}({', '.join(arguments)})\n".encode())
        try:
            owner = self.owner()
            # Modules and classes are shared between calls, so no call may be handed one to change.
            scope["receiver"] = None if isinstance(owner, (type, type(sys))) else owner
            result = getattr(owner, self.name)(*[self.makers[argument]() for argument in arguments])
            repr(result), repr(scope["receiver"])
            if hasattr(result, "__next__"):
                list(itertools.islice(result, 3))
        except KeyboardInterrupt:
            raise
        except TypeError as error:
            return str(error.args)
        except BaseException:  # noqa: S110
            pass
        return ""


def main(first: int) -> None:
    warnings.simplefilter("ignore")
    for module in MODULES:
        scope[module.partition(".")[0]] = importlib.import_module(module.partition(".")[0])
        importlib.import_module(module)
    exec(HELPERS, scope)
    sweep, started = Sweep(), time.monotonic()
    for number, (owner, name) in itertools.islice(enumerate(list(targets())), first, None):
        if not LEFT_OUT.search(f"{owner}.{name}") and callable(getattr(maker(owner)(), name, None)):
            sweep.target(number, owner, name)
            if time.monotonic() - started > TURN_SECONDS:
                return
    sweep.journal.seek(0)
    sweep.journal.write(b"done\n")


main(int(sys.argv[1]))
