class Sub(bytes):
    pass


for data in b"abc", bytearray(b"abc"), Sub(b"abc"):
    results = data.strip(), data[:], data.ljust(1), data.replace(b"xy", b"z"), data.removeprefix(b"x")
    print([result is data for result in results], {type(result).__name__ for result in results})
