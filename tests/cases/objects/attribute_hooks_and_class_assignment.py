def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Spy:
    def __getattribute__(self, name):
        print("get", name)
        return object.__getattribute__(self, name)

    def __getattr__(self, name):
        return name.upper()

    def __setattr__(self, name, value):
        super().__setattr__(name, value + 1)

    def __delattr__(self, name):
        print("del", name)


spy = Spy()
spy.a = 1
print(spy.a, spy.b)
del spy.a


class Cat:
    def speak(self):
        return "mew"


class Dog:
    def speak(self):
        return "woof"

    def __dir__(self):
        return {"b", "a"}


pet = Cat()
pet.age = 2
print([name for name in dir(pet) if name[0] != "_"])
pet.__class__ = Dog
print(pet.speak(), pet.age, dir(pet))
pet.__dict__ = shared = {"age": 3}
shared["name"] = "Rex"
print(pet.age, pet.name)


class Liar:
    __class__ = property(lambda self: int)


show(lambda: (isinstance(Liar(), int), isinstance(True, (str, (int,))), issubclass(bool, int | None)))
show(lambda: isinstance(1, 1))
show(lambda: issubclass(1, int))
show(lambda: issubclass(int, 1))
show(lambda: setattr(pet, "__class__", int))
show(lambda: setattr(pet, "__dict__", 1))
show(lambda: vars(Cat).__setitem__)
show(lambda: (type(vars(Cat)), "speak" in vars(Cat), vars(Cat).get("x", 0)))


class Equal:
    def __eq__(self, other):
        return True


show(lambda: (Equal.__hash__, Equal() != 1, object().__eq__(1), object().__lt__(1)))
show(lambda: format(pet, "x"))
show(lambda: bool(NotImplemented))
show(lambda: (type(None)(), type(...)(), None.__bool__(), NotImplemented))
show(lambda: dir(object))
