import errno
import os
import tempfile


def attempt(action):
    try:
        action()
    except (OSError, ValueError, TypeError, LookupError) as error:
        print(type(error).__name__, error)
        return error


start = os.getcwd()
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    error = attempt(lambda: open("missing.txt"))
    print(error.errno == errno.ENOENT, error.filename, error.strerror, error.args)
    open("here", "x").close()
    attempt(lambda: open("here", "x"))
    attempt(lambda: open("."))
    attempt(lambda: os.rename("no", "where"))
    attempt(lambda: os.listdir("here"))
    for mode in ("rw", "z", "rbt", ""):
        attempt(lambda: open("here", mode))
    attempt(lambda: open("here", "rb", encoding="utf-8"))
    attempt(lambda: open("here", encoding="klingon"))
    attempt(lambda: open("here", newline="x"))
    attempt(lambda: open(None))
    attempt(lambda: open("a\0b"))
    attempt(lambda: open("here").write("x"))
    attempt(lambda: open("here", "w").read())
    attempt(lambda: open("here", "w").write(1))
    attempt(lambda: open("here", "wb").write("x"))
    attempt(lambda: open("here").seek(-1, 2))

    with open("here") as file:
        lines = (line for line in file)
    attempt(lambda: next(lines))
    print(file)
    os.chdir(start)
