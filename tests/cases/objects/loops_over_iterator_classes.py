import sys
import traceback


class Done(StopIteration):
    pass


class Upto:
    def __init__(self, limit, ending):
        self.at, self.limit, self.ending = 0, limit, ending

    def __iter__(self):
        return self

    def __next__(self):
        try:
            self.at += 1
            return self.at if self.at <= self.limit else self.end()
        finally:
            if self.at > self.limit:
                print("leaving __next__")

    def end(self):
        raise self.ending


def doubled(source):
    for item in source:
        yield 2 * item
    else:
        yield sys.exception()


for ending in (StopIteration, Done("value"), KeyError):
    try:
        print([item for item in Upto(3, ending)], list(doubled(Upto(3, ending))))
    except KeyError as error:
        print([entry.name for entry in traceback.extract_tb(error.__traceback__)])

# Only the iterator's StopIteration ends the loop.
try:
    for item in Upto(5, StopIteration):
        if item == 3:
            Upto(0, Done("from the body")).end()
except Done as error:
    print(error)

for item in Upto(9, StopIteration):
    print(item)
    if item == 3:
        Upto.__next__ = lambda self: next(iter(()))


class Endless(Upto):
    def __next__(self):
        for item in self:
            pass


try:
    next(Endless(0, None))
except RecursionError as error:
    print(type(error).__name__)
