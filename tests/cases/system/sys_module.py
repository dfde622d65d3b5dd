import sys

print(sys.version_info >= (3, 14), sys.version_info.major, sys.maxsize, sys.float_info.epsilon, sys.float_info.max)
print(sys.exc_info(), sys.exception())
try:
    {}[1]
except KeyError as error:
    print(sys.exc_info()[:2], sys.exception() is error)


def caller():
    return sys._getframe(1).f_code.co_name, sys._getframe().f_code.co_name


print(caller(), sys.modules["__main__"].__dict__ is globals(), "os" in sys.stdlib_module_names)
print(sys.getsizeof(n for n in range(10**6)) == sys.getsizeof(n for n in range(10)) < sys.getsizeof([0] * 1000))
print(sys.intern("a long name" + "!") is sys.intern("".join(["a long", " name!"])))
for action in (lambda: sys.exit(3), lambda: sys.exit("why"), sys.exit, exit, lambda: sys.setrecursionlimit(0)):
    try:
        action()
    except SystemExit as error:
        print(repr(error), error.code)
    except ValueError as error:
        print(error)
