def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


attempt(lambda: "abc"[3])
attempt(lambda: "abc".__getitem__("a"))
attempt(lambda: "abc" + 1)
attempt(lambda: "abc" * 1.5)
attempt(lambda: 1 in "abc")
attempt(lambda: ",".join([1, 2]))
attempt(lambda: ",".join(5))
attempt(lambda: "abc".split(""))
attempt(lambda: "abc".index("x"))
attempt(lambda: "abc".startswith(["a"]))
attempt(lambda: "abc".replace(1, "x"))
attempt(lambda: "abc".center(9, "ab"))
attempt(lambda: b"a,b".split(","))
attempt(lambda: b"a" + "b")
attempt(lambda: bytes("abc"))
attempt(lambda: bytes([256]))
attempt(lambda: ord("ab"))
attempt(lambda: chr(-1))
attempt(lambda: "ab".ljust(2**62))
