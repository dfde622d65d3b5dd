x = "global"


def outer(a, /, b=1, *rest, c, **more):
    z = y = 0
    squares = [i * i for i in range(3)]

    def inner():
        nonlocal z
        z += 1
        return a, y

    return inner


print(outer.__code__.co_varnames, outer(1, c=2).__code__.co_freevars, outer(1, c=2).__qualname__)


def enclosing():
    x = "enclosing"

    class Inside:
        seen = x
        y = 5
        listed = [x for _ in range(y - 4)]

    class Shadowing:
        before = x
        x = "class"

        def method(self):
            return x

    return Inside.seen, Inside.listed, Shadowing.before, Shadowing().method()


print(enclosing())
print([x for x in "ab"], x, [f() for f in [lambda: i for i in range(2)]], [[(i, j) for j in range(i)] for i in range(3)])


def walrus():
    total = 0
    running = list(total := total + n for n in range(4))
    return running, total, [last := n for n in "xy"], last


print(walrus(), any((found := n) > 1 for n in range(5)), found)


class Base:
    def name(self):
        return "base"


class Child(Base):
    __secret = 1

    def name(self, __flag=False):
        self.__own = self.b = 2
        return [super().name() for _ in "a"], __class__.__name__, self.__secret, sorted(locals())


print(Child().name(), Child.__static_attributes__, Child.__firstlineno__, Child._Child__secret)


def declares():
    global made

    def made():
        return (n for n in "")


declares()
print(made.__qualname__, made().__qualname__, (lambda: lambda: 0)().__qualname__)
ｗｉｄｅ = ﬁ = 1
print(wide, fi)
