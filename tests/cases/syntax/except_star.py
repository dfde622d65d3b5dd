import sys


def group():
    return ExceptionGroup("all", [ValueError(1), ExceptionGroup("inner", [TypeError(2), KeyError(3)]), OSError(4)])


def outcome(action):
    try:
        print("result", action())
    except BaseException as error:
        print("raised", repr(error), "from", repr(error.__context__))


@outcome
def all_handled():
    try:
        raise group()
    except* (ValueError, KeyError) as part:
        print(repr(part), sys.exception() is part)
    except* Exception as part:
        print(repr(part))
    else:
        print("unreachable")
    finally:
        print("finally")
    return "part" in locals(), sys.exception()


@outcome
def some_left():
    try:
        raise group()
    except* TypeError:
        pass


@outcome
def raised_again():
    try:
        raise group()
    except* TypeError:
        raise
    except* OSError:
        pass


@outcome
def new_and_old():
    try:
        raise group()
    except* ValueError:
        raise RuntimeError("new")
    except* OSError:
        raise


@outcome
def naked():
    try:
        raise ValueError("alone")
    except* TypeError:
        print("unreachable")
    except* ValueError as part:
        print(repr(part))
        raise KeyError("instead")


@outcome
def naked_and_unmatched():
    try:
        raise ValueError("alone")
    except* TypeError:
        pass


@outcome
def group_as_class():
    try:
        raise group()
    except* ExceptionGroup:
        pass


def pausing():
    try:
        raise group()
    except* ValueError as part:
        yield part.exceptions
        yield repr(sys.exception())
    except* Exception:
        yield "others"


print(list(pausing()), sys.exception())
