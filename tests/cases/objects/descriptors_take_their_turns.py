def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Data:
    def __get__(self, instance, owner):
        return "data", instance is None, owner.__name__

    def __set__(self, instance, value):
        print("set", value)

    def __delete__(self, instance):
        print("delete")


class Plain:
    def __get__(self, instance, owner=None):
        return "plain"


class Sub(property):
    pass


class Holder:
    data, plain = Data(), Plain()

    @property
    def fixed(self):
        "Its doc."
        return 1

    @Sub
    def free(self):
        "Sub doc."
        return self._free

    @free.setter
    def free(self, value):
        self._free = value * 2

    @free.deleter
    def free(self):
        del self._free

    blind = property()

    @classmethod
    def make(cls):
        "Makes."

    @staticmethod
    def tool():
        return "tool"

    def method(self):
        pass

    def __repr__(self):
        return "holder"


holder = Holder()
holder.__dict__.update(data=0, plain=0)
holder.data = holder.free = 2
print(holder.data, Holder.data, holder.plain, Holder.plain, holder.free)
del holder.data, holder.free
show(lambda: holder.free)
show(lambda: setattr(holder, "fixed", 2))
show(lambda: delattr(holder, "fixed"))
show(lambda: holder.blind)
show(lambda: (Holder.fixed.__doc__, Holder.fixed.__name__, Holder.free.__doc__, type(Holder.free), Holder.fixed.fset))
show(lambda: (holder.method, holder.make, holder.method.__self__, holder.method.__name__, holder.make.__doc__))
show(lambda: (holder.method == holder.method, holder.method is holder.method, holder.method == Holder().method))
show(lambda: (vars(Holder)["tool"](), vars(Holder)["make"].__name__, vars(Holder)["make"].__get__(None, int)))
show(lambda: (Holder.method.__get__(holder), Holder.method.__get__(None, Holder) is Holder.method))
show(lambda: setattr(holder.method, "x", 1))
show(lambda: holder.method.missing)
