def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


def chunks(data, size):
    view = memoryview(data)
    for start in range(0, len(view), size):
        yield view[start : start + size]


print([bytes(chunk) for chunk in chunks(b"abcdefg", 3)], b"|".join(chunks(b"abcd", 2)))
buffer = bytearray(b"abcdef")
with memoryview(buffer) as view:
    view[0] = 65
    view[1::2] = b"123"
    print(buffer, view[::-1][1:3].tobytes(), list(view[:2]), view == buffer, view.readonly, view[4:].hex())
    attempt(lambda: view[9])
attempt(lambda: len(view))
attempt(lambda: memoryview(b"a").__setitem__(0, 1))
attempt(lambda: memoryview("a"))
