class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases, **options):
        print("prepare", name, options)
        return {"given": 1}

    def __new__(mcs, name, bases, body, **options):
        print("new", [name for name in body if name[0] != "_"])
        return super().__new__(mcs, name, bases, body, **options)

    def __init__(cls, name, bases, body, **options):
        print("init", options)

    def __call__(cls, *args):
        print("call", args)
        return super().__call__(*args)

    def __len__(cls):
        return 3

    @property
    def shout(cls):
        return cls.__name__.upper()


class Named:
    def __set_name__(self, owner, name):
        print("set_name", owner.__name__, name)


class Base:
    def __init_subclass__(cls, colour=None, **rest):
        super().__init_subclass__(**rest)
        print("init_subclass", cls.__name__, colour)

    def __class_getitem__(cls, item):
        return cls.__name__, item


class Thing(Base, metaclass=Meta, colour="red"):
    "Its doc."

    part = Named()

    def __init__(self, size):
        self.size = size + self.given
        super().__init__()


print(Thing(1).size, len(Thing), Thing.shout, Thing[int], type(Thing), list(vars(Thing)))


class Stand:
    def __mro_entries__(self, bases):
        return (Base,)


class Through(Stand()):
    pass


print(Through.__bases__, len(Through.__orig_bases__))


class Odd(metaclass=lambda *parts: parts[0]):
    pass


print(Odd)
Made = type("Made", (), {"x": 1})
print(Made, Made.__module__, Made.__doc__, Made.__qualname__, Made().x, Made.__base__, list(vars(Made)))
