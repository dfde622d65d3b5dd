class Box:
    @property
    def broken(self):
        raise KeyError("not hidden")


box = Box()
setattr(box, "any name", 1)
print(getattr(box, "any name"), hasattr(box, "other"), getattr(box, "other", None), callable(Box), callable(box))
delattr(box, "any name")
print(vars(box), id(box) == id(box), id(box) == id(Box))

for attempt in [
    lambda: getattr(box, "other"),
    lambda: getattr(box, 1),
    lambda: hasattr(box, "broken"),
    lambda: abs(box),
    lambda: divmod(box, 1),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
