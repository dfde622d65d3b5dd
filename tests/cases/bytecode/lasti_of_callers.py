import dis
import sys


def where(*_, **__):
    frame = sys._getframe(1)
    row = next(row for row in dis.get_instructions(frame.f_code) if row.offset == frame.f_lasti)
    print(frame.f_code.co_name, row.offset, row.opname)
    return where


def calls():
    where()(where(1), key=2)
    where(*[1])
    sys.modules[__name__].where()


calls()
