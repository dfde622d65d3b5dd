from collections import Counter


def around(cell):
    x, y = cell
    return ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)


def generations(alive):
    while True:
        counts = Counter(other for cell in alive for other in around(cell))
        alive = {cell for cell, count in counts.items() if count == 3 or count == 2 and cell in alive}
        yield alive


for _, alive in zip(range(1000), generations({(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)})):
    pass
print(len(alive))
