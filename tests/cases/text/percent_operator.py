def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


print("%s|%5s|%-5s|%.1s|%r|%a|%c%c|%%" % ("a", "中", "b", "xy", "c", "é", 65, "b"))
print("%d|%+05d|%.3d|%#x|%o|%*d|%-*d|" % (3.9, 42, 7, 255, 8, 4, 1, 3, 2), "%8.2f|%e|%g" % (3.14159, 1e4, 1e-5))
print("%(name)s: %(score)05.1f" % {"name": "小红", "score": 9.25}, "%s" % [1, 2], "%s" % ((1, 2),), b"%s %d %c" % (b"\xff", 1, 65))
attempt(lambda: "%s %s" % (1,))
attempt(lambda: "%s" % (1, 2))
attempt(lambda: "%d" % "1")
attempt(lambda: "100%" % ())
attempt(lambda: "中%，" % 1)
attempt(lambda: "%(a)s" % {})
