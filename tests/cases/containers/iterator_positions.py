for container in ([1, 2, 3], (1, 2, 3), range(3), {1: 0, 2: 0}, {1, 2}, reversed([1, 2]), reversed((1, 2))):
    iterator = iter(container)
    print(type(iterator).__name__, iterator.__length_hint__(), next(iterator), iterator.__length_hint__(), end=" ")
    print(list(iterator), iterator.__length_hint__())

items = [1, 2, 3]
iterator = iter(items)
iterator.__setstate__(2)
print(list(iterator))
items.append(4)
print(list(iterator))

backwards = reversed(items)
del items[2:]
print(list(backwards))
