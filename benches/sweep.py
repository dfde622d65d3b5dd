"""Time built-in methods and library functions at a small and a large size, to expose anything slow or quadratic.

    pykont benches/sweep.py > ours.json && python3.14 benches/sweep.py ours.json

With no argument it prints its times as JSON. With one it prints that file's times against its own, worst first.
"""

import gc
import json
import sys
import time

SETUP = """
import bisect, collections, copy, functools, heapq, io, itertools, json, math, operator, random, re
items = list(range(n)); fixed = tuple(items); floats = [i / 2 for i in items]; middle = n // 2
mixed = [i * 7919 % n for i in items]; words = [f"word{i}" for i in mixed]; pairs = list(zip(mixed, words))
text = " ".join(words); wide = "生成器 " * n; data = text.encode(); table = dict(pairs); members = set(items)
queue = collections.deque(items); big = 7 ** n; dumped = json.dumps(table); add = operator.add
"""

EXPRESSIONS = """
items.copy(); items.count(1); items.index(middle); items[::2]; items + items; items * 2; items == items[:]
middle in items; items.reverse(); items.insert(0, items.pop()); sorted(mixed); sorted(words); sorted(pairs)
sorted(mixed, key=abs); list(fixed); tuple(items); fixed + fixed; fixed[1:]; repr(items); repr(floats); repr(table)
sum(items); sum(floats); min(mixed); max(words); any(fixed); all(words); list(reversed(items)); list(range(n))
list(enumerate(items)); list(zip(items, words)); list(map(str, items)); list(filter(None, items)); hash(fixed)
dict(pairs); dict(table); table.copy(); list(table); list(table.items()); list(table.values()); table | table
dict.fromkeys(words); table == table.copy(); set(items); set(words); members | members; members & set(mixed)
members - members; members <= members; frozenset(items); text.split(); text.upper(); text.title(); text.strip()
text.replace("word", "w"); text.find("zz"); text.count("o"); text[::-1]; text[1:-1]; text.encode(); list(text)
" ".join(words); text.splitlines(); text.partition("zz"); text.center(9 * n); text.isalnum(); repr(text)
wide.split(); wide.upper(); wide[::-1]; wide[middle]; wide[1:-1]; wide.encode("gbk"); list(wide); wide.find("zz")
data.decode(); data.split(); data.hex(); bytes(bytearray(data)); list(data); big * big; big // 1009; big + big
big % (big >> 9); big.bit_length(); hex(big); [f"{i:>8.2f}" for i in floats]; ["%d %s" % pair for pair in pairs]
[int(digits) for digits in map(str, items)]; [round(x, 1) for x in floats]; [math.sqrt(x) for x in floats]
[divmod(i, 7) for i in items]; [i ** 2 for i in items]; [isinstance(i, str) for i in items]; math.fsum(floats)
list(itertools.chain(items, items)); list(itertools.islice(items, 0, n, 2)); list(itertools.accumulate(items))
list(itertools.pairwise(items)); list(itertools.product(items, "ab")); [k for k, _ in itertools.groupby(mixed)]
list(itertools.batched(items, 3)); list(zip(*itertools.tee(items))); functools.reduce(add, items)
collections.Counter(words); collections.OrderedDict(pairs); collections.deque(items); queue.rotate(3); list(queue)
heapq.heapify(mixed[:]); heapq.nlargest(3, mixed); list(heapq.merge(items, items)); bisect.bisect(fixed, middle)
copy.deepcopy(pairs); json.dumps(table); json.loads(dumped); re.findall(r"\\d+", text); re.sub("o", "0", text)
re.split(" ", wide); io.StringIO(text).read(); random.shuffle(mixed[:]); [random.random() for _ in items]
"""


def nanoseconds(expression: str, size: int) -> float:
    scope: dict[str, object] = {"n": size}
    exec(SETUP, scope)
    repeat = eval(f"lambda count: [None for _ in range(count) if ({expression}) is Ellipsis]", scope)

    def seconds(count: int) -> float:
        started = time.process_time()
        repeat(count)
        return time.process_time() - started

    gc.collect()
    count = 1
    while seconds(count) < 0.003:
        count *= 4
    return min(seconds(count) for _ in range(3)) / count * 1e9


def main() -> None:
    expressions = [part for line in EXPRESSIONS.splitlines() for part in line.split("; ") if part]
    times = {f"{each} (n={size})": nanoseconds(each, size) for each in expressions for size in (8, 20_000)}
    if len(sys.argv) == 1:
        print(json.dumps(times))
        return
    with open(sys.argv[1], encoding="utf-8") as file:
        theirs = json.load(file)
    for name in sorted(times, key=lambda name: times[name] / theirs[name]):
        print(f"{times[name] / theirs[name]:7.2f}x {theirs[name]:12,.0f} ns  {name}")


main()
