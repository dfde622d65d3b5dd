import random

for seed in (0, 42, -(2**80), 1.5, "种子"):
    random.seed(seed)
    deck = list(range(10))
    random.shuffle(deck)
    print(deck, random.random(), random.randint(1, 6), random.randrange(100, 0, -7), random.randrange(10**25))
    print(random.choice("abc"), random.sample(range(1000), 3), random.sample(deck, 6), random.sample("xy", 3, counts=[2, 5]))
    print(random.choices("abc", k=3), random.choices("abc", [1, 8, 1], k=3), random.getrandbits(70), random.randbytes(3))
    draws = [random.uniform(1, 2), random.gauss(), random.gauss(), random.normalvariate(), random.expovariate(2)]
    draws += [random.triangular(), random.betavariate(0.5, 3), random.vonmisesvariate(0, 2), random.paretovariate(2)]
    print([round(draw, 9) for draw in draws], random.binomialvariate(9, 0.2), random.binomialvariate(900, 0.6))

for attempt in [
    lambda: random.choice([]),
    lambda: random.randint(3, 1),
    lambda: random.randrange(0),
    lambda: random.sample([1], 2),
    lambda: random.choices("ab", [1]),
    lambda: random.seed([]),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
