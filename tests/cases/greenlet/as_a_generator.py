from greenlet import getcurrent, greenlet


class Producer(greenlet):
    def __init__(self, function, *args):
        self.function, self.args = function, args

    def run(self):
        self.function(*self.args)

    def __iter__(self):
        return self

    def __next__(self):
        self.parent = getcurrent()
        item = self.switch()
        if self.dead:
            raise StopIteration
        return item


def emit(item):
    getcurrent().parent.switch(item)


def walk(tree):
    for branch in tree:
        walk(branch) if isinstance(branch, list) else emit(branch)


def doubled(source):
    for item in source:
        emit(item * 2)


print(list(Producer(doubled, Producer(walk, [1, [2, [3]], 4]))))
