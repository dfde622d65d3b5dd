from contextlib import contextmanager


@contextmanager
def tag(out, name):
    out.append(name)
    try:
        yield len(out)
    finally:
        out.pop()


class Counting:
    entered = 0

    def __enter__(self):
        Counting.entered += 1
        return self

    def __exit__(self, *exception):
        return False


def main():
    out, total = [], 0
    for _ in range(250_000):
        with tag(out, "p") as outer, tag(out, "b") as inner, Counting():
            total += outer + inner
    print(total, Counting.entered)


main()
