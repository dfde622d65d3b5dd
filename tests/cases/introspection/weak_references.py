import gc
import weakref


class Node:
    size = 1

    def method(self):
        return "called"


def numbers():
    yield 1


g = numbers()
plain, watcher = weakref.ref(g), weakref.ref(g, lambda dead: print("died", dead is watcher, dead()))
print(plain is weakref.ref(g), plain == watcher, plain() is g, weakref.getweakrefcount(g), hash(plain) == hash(g))
del g
print(plain(), plain == watcher, watcher.__callback__)

for thing in (1, "text", [], (), object(), type("Slim", (), {"__slots__": ()})()):
    try:
        weakref.ref(thing)
    except TypeError as error:
        print(error)

gc.disable()
node = Node()
node.itself = node
by_name, by_node, members = weakref.WeakValueDictionary(a=node), weakref.WeakKeyDictionary({node: 1}), weakref.WeakSet([node])
proxy, method = weakref.proxy(node), weakref.WeakMethod(node.method)
finalizer = weakref.finalize(node, print, "finalized", end="!\n")
proxy.size += 1
print(list(by_name), list(by_node.values()), node in members, node.size, isinstance(proxy, Node), method()())
del node
print(len(by_name), finalizer.alive)
print(gc.collect() > 0)
print(len(by_name), len(by_node), len(members), finalizer.alive, method(), by_name.get("a"))
try:
    proxy.size
except ReferenceError as error:
    print(error)
survivor = Node()
weakref.finalize(survivor, print, "at exit")
