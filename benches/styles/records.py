from dataclasses import dataclass, field


@dataclass(order=True)
class Order:
    total: float
    customer: str
    items: list = field(default_factory=list, compare=False)


def orders(count):
    for n in range(count):
        yield Order(n * 37 % 1009 / 4, f"c{n % 97}")


ranked = sorted(orders(60_000))
print(ranked[-1], sum(a == b for a, b in zip(ranked, ranked[1:])), sum(o.total for o in orders(400_000)))
