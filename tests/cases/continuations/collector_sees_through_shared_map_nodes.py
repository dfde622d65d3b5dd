"""Snapshots share map nodes, whose values hold one count however many maps show them."""

import gc
import weakref

from pykont import snapshot


def build():
    class Marker:
        pass

    # More slots than one node holds, so that a change to `step` leaves the other nodes shared.
    names = ", ".join(f"v{n}" for n in range(100))
    scope = {"__builtins__": __builtins__}
    exec(f"def wide({names}):\n    for step in range(9):\n        yield v0, v50, v99", scope)
    g = scope["wide"](*[Marker] * 100)
    states = []
    for _ in range(5):
        next(g)
        states.append(snapshot(g))
    Marker.states = states
    return weakref.ref(Marker), states[2]


alive, kept = build()
gc.collect()
print(alive() is not None, [len(state.locals) for state in alive().states])
print(next(kept.resume()) == (alive(),) * 3)
del kept
gc.collect()
print(alive())


def selfish():
    me = yield
    while True:
        yield me


g = selfish()
next(g)
g.send(g)
h = snapshot(g).resume()
print(next(h) is h, next(g) is g)
