"""Comparing or hashing an item changes the container that is being worked on. Any answer will do, but no crash."""


class Meddler:
    target = None

    def __hash__(self):
        return 1

    def __eq__(self, other):
        target, Meddler.target = Meddler.target, None
        if target is not None:
            change(target)
        return answer

    __lt__ = __eq__


def grow(target):
    target.extend(range(99)) if isinstance(target, list) else target.update(dict.fromkeys(range(99)))


uses = {
    list: "index remove count __contains__ __eq__ __lt__ __iadd__",
    set: "add discard __contains__ __or__ __and__ __sub__ __xor__ __ior__ __iand__ __isub__ __ixor__ __eq__ isdisjoint",
    dict.fromkeys: "get pop setdefault __delitem__ __eq__ __or__ update",
}
survived = 0
for change in (grow, lambda target: target.clear()):
    for outcome in (False, True):
        for make, names in uses.items():
            for name in names.split():
                for side in range(3):
                    answer, Meddler.target = False, None
                    pair = [make([Meddler(), Meddler(), 5]) for _ in range(2)]
                    answer, Meddler.target = outcome, pair[side % 2]
                    try:
                        getattr(pair[0], name)(pair[1] if side < 2 else Meddler())
                    except (KeyError, RuntimeError, TypeError, ValueError):
                        pass
                    survived += all(len(list(container)) == len(container) for container in pair)
print(survived)
