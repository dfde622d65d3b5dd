def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Custom(Exception):
    def __init__(self, code, *, hint=None):
        super().__init__(f"code {code}")
        self.hint = hint


class Silent(Exception):
    def __init__(self, a, b):
        pass


for error in (
    Exception(),
    Exception(1),
    Exception(1, "a"),
    Exception((1,)),
    KeyError("k"),
    KeyError(),
    KeyError(1, 2),
    Custom(1, hint=2),
    Silent(1, 2),
    OSError(2, "gone"),
    OSError(13, "no", "a", None, "b"),
    OSError("plain"),
    ImportError("m", name="n"),
    SyntaxError("bad", ("dir/f.py", 3, 1, "x")),
    SyntaxError(),
    UnicodeEncodeError("ascii", "é中", 1, 2, "why"),
    UnicodeDecodeError("utf-8", b"\xff\xfe", 0, 2, "why"),
    UnicodeTranslateError("é", 0, 1, "why"),
):
    print(repr(error), str(error), error.args, error.__reduce__()[1:], sep=" | ")
show(lambda: (StopIteration().value, StopIteration(1, 2).value, SystemExit().code, SystemExit(1, 2).code))
show(
    lambda: (OSError(2, "a", "f").filename, OSError("x").errno, IOError is OSError, AttributeError("a", name="n").name)
)
show(lambda: ValueError(x=1))
show(lambda: setattr(Exception(), "__cause__", 1))
show(lambda: Exception().with_traceback(1))
show(lambda: Exception().add_note(1))
show(lambda: UnicodeDecodeError("a"))
error = ValueError("v")
error.args, error.__cause__ = [1, 2], KeyError()
error.add_note("note")
print(error, error.__suppress_context__, error.__context__, vars(error))
try:
    "中".encode("ascii")
except UnicodeError as error:
    print(error.encoding, error.object, error.start, error.end, error.reason)
