from enum import Flag, IntFlag, auto


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Access(Flag):
    NONE = 0
    READ = auto()
    WRITE = auto()
    RUN = auto()
    BOTH = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 2


show(
    lambda: (
        Access,
        list(Access),
        Access.READ | Access.WRITE,
        Access.READ | Access.RUN,
        ~Access.READ,
        Access.READ & Access.RUN,
    )
)
show(
    lambda: (
        str(Access(5)),
        list(Access(5)),
        len(Access.BOTH),
        Access.READ in Access.BOTH,
        bool(Access.NONE),
        Access(5).name,
    )
)
show(lambda: Access(8))
show(lambda: Access.READ | 1)
show(lambda: (Bits.A | 2, 8 | Bits.A, Bits(0), Bits(8), ~Bits.A, str(Bits(3)), Bits.A + 1, Bits(-1)))
