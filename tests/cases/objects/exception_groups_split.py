def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


group = ExceptionGroup("top", [ValueError(1), ExceptionGroup("inner", [KeyError(2), ValueError(3)])])
group.add_note("note")
show(lambda: (str(group), group.message, group.exceptions))
show(lambda: group.split(ValueError))
show(
    lambda: (
        group.subgroup(lambda error: error.args == (2,)),
        group.subgroup(OSError),
        group.subgroup(Exception) is group,
    )
)
show(lambda: group.subgroup(KeyError).__notes__)
show(lambda: (type(BaseExceptionGroup("a", [ValueError()])), type(BaseExceptionGroup("a", [SystemExit()]))))
show(lambda: ExceptionGroup("a", [SystemExit()]))
show(lambda: ExceptionGroup("a", []))
show(lambda: ExceptionGroup("a", [1]))
show(lambda: ExceptionGroup("a", {ValueError()}))
show(lambda: group.split(int))


class Coded(ExceptionGroup):
    def __new__(cls, errors, code):
        self = super().__new__(cls, "coded", errors)
        self.code = code
        return self

    def derive(self, errors):
        return Coded(errors, self.code)


try:
    raise Coded([ValueError(), KeyError()], 7)
except* ValueError as part:
    print(type(part).__name__, part.code, part.exceptions)
except* KeyError as part:
    print(part)
