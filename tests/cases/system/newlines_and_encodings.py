import io

data = b"a\r\nb\rc\nd\r\n\r"
for newline in (None, "", "\n", "\r", "\r\n"):
    print(repr(newline), list(io.TextIOWrapper(io.BytesIO(data), "ascii", newline=newline)))
print(list(iter(lambda file=io.TextIOWrapper(io.BytesIO(data), "ascii"): file.read(2), "")))

# Endings and characters that straddle the edge of a buffer.
for padding in (4094, 4095, 4096, 8190, 8191, 8192):
    raw = b"x" * padding + "\r\n汉字\r\n".encode()
    print([len(line) for line in io.TextIOWrapper(io.BytesIO(raw), "utf-8")], end=" ")
print()

for encoding in ("utf-8", "utf-8-sig", "gbk", "gb18030", "utf-16", "utf-16-be", "utf-32"):
    buffer = io.BytesIO()
    file = io.TextIOWrapper(buffer, encoding, newline="\r\n")
    file.write("你好\n")
    file.write("world\n再见\n")
    file.seek(0)
    first, mark = file.readline(), file.tell()
    rest = file.read()
    file.seek(mark)
    print(encoding, len(buffer.getvalue()), repr(first), repr(rest), file.read() == rest)

gbk = "ok\n中文\n".encode("gbk")
try:
    next(io.TextIOWrapper(io.BytesIO(gbk), "utf-8"))
except UnicodeDecodeError as error:
    print(error)
for errors in ("ignore", "replace"):
    print(ascii(io.TextIOWrapper(io.BytesIO(gbk), "utf-8", errors).read()))
