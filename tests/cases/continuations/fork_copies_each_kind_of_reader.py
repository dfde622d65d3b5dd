import io
import os
import sys
import tempfile

from pykont import fork


def lines(file):
    for line in file:
        yield line


with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "numbers.txt")
    with open(path, "w", encoding="gbk") as file:
        file.writelines(f"第{n}行\n" for n in range(5000))
    memory = [io.StringIO("a\nb\nc\n"), io.BytesIO(b"a\nb\nc\n"), io.TextIOWrapper(io.BytesIO(b"a\nb\nc\n"))]
    for file in [open(path, encoding="gbk"), open(path, "rb"), *memory]:
        original = lines(file)
        next(original)
        twin = fork(original)
        pairs = list(zip(original, twin, strict=True))
        print(type(file).__name__, len(pairs), all(left == right for left, right in pairs))
        file.close()


def writer(stream):
    yield
    yield stream


talking = writer(sys.stdout)
next(talking)
print(next(fork(talking)) is sys.stdout)
