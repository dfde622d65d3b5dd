print(True + True, True * 2.5, -True, +False, abs(True), True & False, True | 2, True ^ True, True / 2)
print(True.real, True.denominator, round(True), hash(True), {1: "one"}[True], isinstance(True, int), f"{True:d} {True}")
print([bool(value) for value in (0, 0.0, 0j, "", [], {}, set(), range(0), None, "0", [0], float("nan"), 10**30)])
print(sum(n % 2 == 0 for n in range(9)), ["no", "yes"][3 > 2])
