import heapq
import random

random.seed(3)
graph = {node: [(random.randrange(20_000), random.random()) for _ in range(6)] for node in range(20_000)}


def shortest(source):
    best, heap = {source: 0.0}, [(0.0, source)]
    while heap:
        cost, node = heapq.heappop(heap)
        if cost > best[node]:
            continue
        for other, weight in graph[node]:
            if cost + weight < best.get(other, float("inf")):
                best[other] = cost + weight
                heapq.heappush(heap, (cost + weight, other))
    return max(best.values())


print([round(shortest(source), 6) for source in range(6)])
