import io

text = io.StringIO("甲乙\r\n丙\n丁")
print(list(text), text.tell(), text.seek(1), repr(text.read(2)))
print(text.write("xy"), repr(text.getvalue()), text.tell())
text.seek(9)
text.write("!")
print(repr(text.getvalue()), text.truncate(2), repr(text.getvalue()), text.tell())
print(repr(io.StringIO("a\r\nb\r", newline=None).read()), list(io.StringIO("a\rb\n", newline="")))


class Shouting(io.StringIO):
    def __init__(self):
        super().__init__()
        self.calls = 0

    def write(self, text):
        self.calls += 1
        return super().write(text.upper())


with Shouting() as loud:
    print("a", 1, file=loud)
    loud.writelines(["b", "c"])
    print(repr(loud.getvalue()), loud.calls)
for action in (loud.getvalue, lambda: io.StringIO(1), lambda: io.StringIO().write(b""), lambda: io.StringIO().read("1")):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
