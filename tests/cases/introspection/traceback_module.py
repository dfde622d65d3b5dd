import linecache
import sys
import traceback


def numbers():
    total = 1
    yield total / 0


def consume():
    return sum(numbers()) + 1


try:
    consume()
except ZeroDivisionError as error:
    error.add_note("a note\nof two lines")
    caught = error
    print(traceback.format_exc())
    traceback.print_exc(limit=-1, file=sys.stdout)

entries = traceback.extract_tb(caught.__traceback__)
print([(entry.name, entry.lineno, entry.line, entry.colno, entry.end_colno) for entry in entries])
print([tuple(entry)[1:] for entry in traceback.extract_tb(caught.__traceback__, 1)])
traceback.print_tb(caught.__traceback__.tb_next, file=sys.stdout)
print(traceback.format_exception_only(caught), len(traceback.format_exception(caught)))
print([(frame.f_code.co_name, line) for frame, line in traceback.walk_tb(caught.__traceback__)])
report = traceback.TracebackException(type(caught), caught, caught.__traceback__, limit=-1, capture_locals=True)
print(report.exc_type_str, report, report.__cause__, "".join(report.format()))
print(traceback.format_list([("made_up.py", 3, "f", "  x = 1  ")]), traceback.format_exc())
group = ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [KeyError("k")])])
print(traceback.format_exception_only(group, show_group=True))


def where():
    traceback.print_stack(file=sys.stdout)
    yield [entry.name for entry in traceback.extract_stack(limit=1)]


print(next(where()))
print(repr(linecache.getline(__file__, 6)), repr(linecache.getline(__file__, 999)), linecache.getlines("missing"))
try:
    caught.__traceback__.tb_next = caught.__traceback__
except ValueError as error:
    print(error)
