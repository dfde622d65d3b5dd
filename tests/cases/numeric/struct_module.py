import struct
from array import array


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for order in "@=<>!":
    layout = order + "b 2h x q ? 3s c d f"
    packed = struct.pack(layout, -1, 2, -3, 1 << 40, [0], b"abcd", b"z", 0.1, 0.5)
    print(struct.calcsize(layout), packed.hex(), struct.unpack(layout, packed))

record = struct.Struct("<Hl")
buffer = bytearray(record.size * 2)
record.pack_into(buffer, 0, 1, -2)
record.pack_into(memoryview(buffer)[2:], -6, 3, 4)
print(record, buffer, list(record.iter_unpack(buffer)), record.unpack_from(buffer, offset=6))
show(
    lambda: struct.unpack(">Q", b"\xff" * 8),
    lambda: struct.unpack(b"2B", array("H", [258])),
    lambda: struct.pack("B", 256),
    lambda: struct.pack("<q", 1 << 200),
    lambda: struct.pack("i", "a"),
    lambda: struct.pack("d", "a"),
    lambda: struct.pack("<f", 1e300),
    lambda: struct.pack("2i", 1),
    lambda: struct.pack("s", "a"),
    lambda: struct.calcsize("z"),
    lambda: struct.calcsize("3"),
    lambda: struct.calcsize("9" * 30 + "q"),
    lambda: struct.unpack("i", b"a"),
    lambda: struct.unpack_from("i", b"abcd", 1),
    lambda: struct.unpack_from("i", b"abcd", -1),
    lambda: struct.unpack_from("i", b"abcd", -9),
    lambda: struct.pack_into("b", b"a", 0, 1),
    lambda: struct.pack_into("i", buffer, 10, 1),
    lambda: struct.iter_unpack("i", b"abc"),
)
