data = bytes(n * n for n in range(6))
print(data, data[2], data[::-2], 25 in data, data.hex(" ", 2), bytes.fromhex("e4b8ad").decode(), bytes(2))
print(b" a b ".split(), b"ab".title(), b"\xe9".isalpha(), b"abc".translate(bytes.maketrans(b"a", b"x"), b"c"))
buffer = bytearray("abc", "ascii")
buffer.append(100)
buffer += b"ef"
buffer.extend(buffer)
buffer[0] = 65
buffer[1:3] = b"-"
del buffer[::4]
buffer.insert(1, 33)
print(buffer, buffer.pop(), buffer.upper(), buffer == bytes(buffer), buffer.partition(b"e"))
buffer.reverse()
buffer.remove(33)
buffer.resize(9)
print(buffer)
