"""The instructions of pickle's protocols 4 and 5, and the errors of reading and writing them."""

__name__ = "_pickle"

HIGHEST_PROTOCOL = 5

PROTOCOL, FRAME, STOP, MARK, POP, POP_MARK, REMEMBER = (bytes([code]) for code in b"\x80\x95.(01\x94")
NONE, TRUE, FALSE, FLOAT, INT_32, GLOBAL = (bytes([code]) for code in b"N\x88\x89GJ\x93")
LIST, APPEND, APPENDS, DICT, SET_ITEM, SET_ITEMS = (bytes([code]) for code in b"]ae}su")
TUPLE, SET, ADD_ITEMS, FROZENSET = (bytes([code]) for code in b"t\x8f\x90\x91")
CALL, NEW, NEW_WITH_KEYWORDS, SET_STATE = (bytes([code]) for code in b"R\x81\x92b")
# By length.
SHORT_TUPLES = b")", b"\x85", b"\x86", b"\x87"

# Each of these is followed by an unsigned number, and has a form for each width in bytes that the number may take.
UNSIGNED = {b"K": 1, b"M": 2}
RECALL = {b"h": 1, b"j": 4}
LONG = {b"\x8a": 1, b"\x8b": 4}
TEXT = {b"\x8c": 1, b"X": 4, b"\x8d": 8}
BYTES = {b"C": 1, b"B": 4, b"\x8e": 8}
BYTEARRAY = {b"\x96": 8}


class PickleError(Exception):
    pass


class PicklingError(PickleError):
    pass


class UnpicklingError(PickleError):
    pass
