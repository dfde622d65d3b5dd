from collections import ChainMap, UserDict, UserList, UserString

scopes = ChainMap({"a": 1}, {"a": 2, "b": 3})
inner = scopes.new_child(c=4)
inner["a"] = 0
print(inner, inner.parents, list(inner.items()), len(inner), inner.get("z"), scopes | {"d": 5})
try:
    del inner["b"]
except KeyError as error:
    print(error)


class Lower(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


print(Lower(A=1) | {"B": 2}, Lower.fromkeys("XY"), Lower(A=1) == {"a": 1}, Lower(A=1).copy())
items = UserList([3, 1, 2])
items.sort(reverse=True)
print(items, type(items[:1]).__name__, items + [0], 2 * items, items == [3, 2, 1], items.pop(), 3 in items)
text = UserString("a b")
print(text.upper(), type(text.title()).__name__, text.split(), text + "c", "a" in text, text == "a b", text[0], text * 2)
