from functools import wraps


def primed(function):
    @wraps(function)
    def start(*args, **kwargs):
        coroutine = function(*args, **kwargs)
        next(coroutine)
        return coroutine

    return start


@primed
def grep(word, target):
    while True:
        line = yield
        if word in line:
            target.send(line)


@primed
def broadcast(targets):
    while True:
        line = yield
        for target in targets:
            target.send(line)


@primed
def tally(counts, key):
    while True:
        yield
        counts[key] += 1


counts = {"1": 0, "23": 0, "line": 0}
head = broadcast([grep(word, tally(counts, word)) for word in counts])
for n in range(700_000):
    head.send(f"line {n}")
print(counts)
