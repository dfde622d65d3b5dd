import functools
import io
import tempfile

with tempfile.NamedTemporaryFile() as file:
    print(file.write(bytes(range(10)) + b"\nrest"), file.tell(), file.seek(0), file.mode)
    print(list(iter(functools.partial(file.read, 6), b"")))
    file.seek(-4, io.SEEK_END)
    print(file.read(1), file.write(b"E"), file.read(), file.seek(-2, io.SEEK_CUR))
    file.seek(0)
    space = bytearray(4)
    print(file.readinto(space), space, list(file))

memory = io.BytesIO(b"one\ntwo")
print(next(memory), memory.tell(), memory.seek(9), memory.write(b"!"), memory.getvalue())
print(memory.truncate(3), memory.getvalue(), isinstance(memory, io.BufferedIOBase), isinstance(memory, io.TextIOBase))


class Chunks(io.RawIOBase):
    """A stream made from a generator."""

    def __init__(self, chunks):
        self.chunks = chunks

    def readable(self):
        return True

    def readinto(self, space):
        chunk = next(self.chunks, b"")
        space[: len(chunk)] = chunk
        return len(chunk)


with io.TextIOWrapper(io.BufferedReader(raw := Chunks(bytes([byte]) for byte in "一\n二\n".encode())), "utf-8") as text:
    print(list(text))
print(raw.closed)
