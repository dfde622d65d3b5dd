import struct

for number in 0.0, -0.0, 1.5, 0.1, 2049.0, 2051.0, 65504.0, 6e-8, 2e-8, 6.1e-5, float("-inf"), float("nan"):
    packed = struct.pack(">e", number)
    print(packed.hex(), struct.unpack(">e", packed))
for code, number in ("<e", 65520.0), ("<e", 1e300), ("<f", 1e300):
    try:
        struct.pack(code, number)
    except OverflowError as error:
        print(error)
