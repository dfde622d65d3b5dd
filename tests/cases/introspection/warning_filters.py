import sys
import warnings

sys.stderr = sys.stdout


def old():
    warnings.warn("old is going away", DeprecationWarning, stacklevel=2)


for _ in range(2):
    old()
    warnings.warn("shown once")
with warnings.catch_warnings(record=True) as log:
    warnings.simplefilter("always")
    warnings.filterwarnings("ignore", message="QUIET")
    for text in ("loud", "loud", "quiet please"):
        warnings.warn(RuntimeWarning(text))
print([(entry.category.__name__, str(entry.message), entry.lineno) for entry in log])
with warnings.catch_warnings(action="error", category=DeprecationWarning):
    try:
        old()
    except DeprecationWarning as error:
        print("raised:", error)
print(len(warnings.filters))


@warnings.deprecated("use something else")
def marked():
    return 1


print(marked(), marked.__deprecated__)
warnings.showwarning = lambda message, category, *rest: print("custom:", message, category.__name__)
warnings.warn("hello", FutureWarning)
try:
    warnings.warn("x", int)
except TypeError as error:
    print(error)
