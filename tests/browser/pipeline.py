def read(lines):
    for number, line in enumerate(lines, 1):
        yield number, line


def errors(records):
    seen = 0
    for number, line in records:
        if "error" in line:
            seen += 1
            yield number
    return seen


def report(lines):
    total = yield from errors(read(lines))
    print(total, "errors in all")


log = ["ok", "error: disk", "ok", "error: net"]
for number in report(log):
    print("look at line", number)
