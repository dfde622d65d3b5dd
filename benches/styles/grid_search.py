from collections import deque


def neighbours(x, y, size):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        if 0 <= x + dx < size and 0 <= y + dy < size and (x * 7 + y * 3 + dx) % 11:
            yield x + dx, y + dy


def distances(size):
    seen, frontier = {(0, 1): 0}, deque([(0, 1)])
    while frontier:
        here = frontier.popleft()
        for there in neighbours(*here, size):
            if there not in seen:
                seen[there] = seen[here] + 1
                frontier.append(there)
    return seen


print(sum(sum(distances(250).values()) for _ in range(5)))
