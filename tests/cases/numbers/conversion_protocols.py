class Two:
    def __index__(self):
        return 2


class Half:
    def __float__(self):
        return 0.5

    def __round__(self, digits=None):
        return "rounded", digits


class Wrong:
    __index__ = __float__ = lambda self: "text"


class Metres(float):
    pass


class Count(int):
    def __new__(cls, text):
        return super().__new__(cls, len(text))


print(int(Two()), float(Two()), complex(Two(), Half()), bin(Two()), [1, 2, 3][Two()], [0] * Two(), range(Two()))
print(round(Half()), round(Half(), 3), Count("abc"), type(Count("a") + 1), type(Metres("2.5") * 2), {2.0: 1}[Metres(2)])
print(type(Metres.fromhex("1")), type(int(Count("a"))))

for attempt in [
    lambda: int(Half()),
    lambda: float(Wrong()),
    lambda: range(Wrong()),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
