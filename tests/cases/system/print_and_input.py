import io
import sys

print(1, "二", [3.0], None, sep=" | ", end=".\n")
print(*range(3), sep=None, end=None, flush=True)
for options in ({"sep": 1}, {"end": b""}, {"file": 3}):
    try:
        print(1, 2, **options)
    except (TypeError, AttributeError) as error:
        print(error)


class Recorder(list):
    write = list.append


sys.stdout = recorder = Recorder()
print("a", 2)
sys.stdout = sys.__stdout__
print(recorder)

sys.stdin = io.StringIO("first\nlast")
print(repr(input("? ")), repr(input()))
try:
    input()
except EOFError as error:
    print(error)

sys.stdout.reconfigure(encoding="utf-8")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
print("重新包装", sys.stdout.name)
