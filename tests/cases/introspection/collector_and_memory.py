import gc
import tracemalloc


def cyclic():
    me = yield
    try:
        yield me
    finally:
        print("closed by the collector")


gc.disable()
g = cyclic()
next(g)
g.send(g)
del g
print(gc.isenabled())
gc.collect()
gc.enable()
inner = [1]
outer = [inner, "a"]
print(gc.isenabled(), gc.get_referents(outer), any(it is outer for it in gc.get_referrers(inner)))
print(gc.is_tracked(outer), gc.is_tracked(1), any(it is outer for it in gc.get_objects()))

print(tracemalloc.get_traced_memory())
tracemalloc.start()
block = [0] * 500_000
del block
current, peak = tracemalloc.get_traced_memory()
print(current < 100_000, 3_900_000 < peak < 4_300_000)
tracemalloc.reset_peak()
print(tracemalloc.get_traced_memory()[1] < 100_000, tracemalloc.is_tracing())
tracemalloc.stop()
