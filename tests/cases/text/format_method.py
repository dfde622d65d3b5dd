def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


class Defaults(dict):
    def __missing__(self, key):
        return f"<{key}>"


print("{} {!r} {{}}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{0[1]} {0[0].imag} {d[k]}".format([2j, 3], d={"k": 4}))
print("{:{}.{}f}|{名字:>{w}}".format(2.5, 7, 2, 名字="明", w=3), "{a} {b}".format_map(Defaults(a=1)))
for template in "{} {}", "{x}", "{0} {}", "{", "}", "{:d}", "{!z}", "{:>>>}", "{:+}", "{:,}":
    attempt(lambda: template.format("a"))
attempt(lambda: format([1], ">5"))
attempt(lambda: format(1, ".2d"))
