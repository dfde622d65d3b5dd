def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Root:
    def names(self):
        return ["Root"]

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def plain():
        return "plain"

    @property
    def size(self):
        return 1


class Left(Root):
    def names(self):
        return ["Left"] + super().names()


class Right(Root):
    def names(self):
        return ["Right"] + super().names()


class Both(Left, Right):
    def __new__(cls):
        return super().__new__(cls)

    def names(self):
        return ["Both"] + super().names()

    @classmethod
    def make(cls):
        return super().make() + super().plain()

    @property
    def size(self):
        return super().size + 1

    def show(self):
        return super(), __class__

    def nested(self):
        return [super().names() for _ in "a"], (lambda: super(Both, self).size)()

    def lazy(self):
        yield super().size


both = Both()
print(both.names(), Both.make(), both.size, both.show(), both.nested(), list(both.lazy()))
print([cls.__name__ for cls in Both.mro()], Root.__subclasses__())
show(lambda: super(Left, both).names())
show(lambda: super(Both, Both).names(both))
show(lambda: super(Both, both).missing)
show(lambda: super(Both, 1))
show(lambda: super(1, both))
show(lambda: super(Both))
show(lambda: super())
show(lambda: (super(Both, both).__thisclass__, super(Left, both).__self_class__, super(Both, both).__class__))
show(lambda: setattr(super(Both, both), "x", 1))
