import functools
import inspect


class Base:
    def run(self):
        """First line.

        More, indented.
        """


class Child(Base):
    limit = 3

    def run(self):
        return [(entry.function, entry.lineno, entry.code_context) for entry in inspect.stack()]


@functools.cache
def 计数(n, *rest, **more):
    yield inspect.getargvalues(inspect.currentframe())


print(inspect.getsource(计数), inspect.getsource(Child), sep="")
print(inspect.getsourcelines(Base.run)[1], inspect.getsourcelines(Child)[1], inspect.getfile(Child) == __file__)
print(repr(inspect.getdoc(Child.run)), inspect.getmodule(Child).__name__, inspect.getmro(Child))
print([name for name, _ in inspect.getmembers(Child, inspect.isfunction)], inspect.getattr_static(Child(), "limit"))
print(Child().run())
print(next(计数(1)))
try:
    inspect.getsource(len)
except TypeError as error:
    print(error)
    print(inspect.trace()[0].lineno)
