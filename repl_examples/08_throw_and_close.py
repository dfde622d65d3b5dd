# throw, close and clean-up
#
# throw() resumes a generator by raising an exception at the yield where it is paused.

from contextlib import contextmanager


def counter(name):
    n = 0
    try:
        while True:
            try:
                yield n
                n += 1
            except ValueError:
                n = 0
    finally:
        print("  cleaning up", name)


g = counter("g")
print(next(g), next(g), next(g))

# If the generator catches it, throw() returns the next value, as send() would.

print(g.throw(ValueError("start again")))

# close() throws GeneratorExit, so that finally and with blocks get their turn.

g.close()

# Notice that dropping the last reference closes a generator too. Here the loop has the only one.

for n in counter("the loop's generator"):
    break
print("after the loop")

# A generator that never started is not inside its try, so it has nothing to clean up.

counter("unstarted").close()

# contextmanager is built from these parts. The with block runs while the generator is paused, and an
# exception in the block is thrown in at the yield.


@contextmanager
def transaction():
    print("begin")
    try:
        yield
        print("commit")
    except KeyError as error:
        print("roll back after", repr(error))


with transaction():
    {}["missing"]

# Try: write a generator that catches GeneratorExit and yields again. Start it, and call close().
