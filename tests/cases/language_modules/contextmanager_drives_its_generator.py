from contextlib import ContextDecorator, closing, contextmanager, nullcontext, redirect_stdout, suppress
import io


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@contextmanager
def guard(name, swallow=KeyError):
    "Its doc."
    print("enter", name)
    try:
        yield name
    except swallow as error:
        print("swallowed", repr(error))
    finally:
        print("leave", name)


@contextmanager
def yields(count):
    for _ in range(count):
        try:
            yield
        except KeyError:
            pass


def run(manager, error=None):
    with manager as value:
        if error:
            raise error
        return value


show(lambda: (run(guard("a")), guard.__name__, guard("b").__doc__))
show(lambda: run(guard("a"), KeyError(1)))
show(lambda: run(guard("a", swallow=()), StopIteration(1)))
show(lambda: run(yields(0)))
show(lambda: run(yields(2)))
show(lambda: run(yields(2), KeyError))
decorated = guard("d")(lambda: "called")
show(lambda: (decorated(), decorated()))
show(lambda: (run(suppress(LookupError), KeyError), run(nullcontext(1)), run(closing(x for x in ())).gi_frame))
show(lambda: run(suppress(KeyError), ExceptionGroup("g", [KeyError(), OSError()])))
with redirect_stdout(io.StringIO()) as captured:
    print("hidden")
print(repr(captured.getvalue()))


class Noisy(ContextDecorator):
    def __enter__(self):
        print("in")

    def __exit__(self, *details):
        print("out")


Noisy()(print)("between")
