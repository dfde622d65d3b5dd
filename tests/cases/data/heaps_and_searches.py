import bisect
import heapq
import operator

numbers = [(n * 37) % 101 for n in range(100)]
heap = numbers[:12]
heapq.heapify(heap)
heapq.heappush(heap, 5)
print(heapq.heappop(heap), heapq.heapreplace(heap, 50), heapq.heappushpop(heap, 60), heap)
heapq.heapify_max(heap)
print(heapq.heappop_max(heap), heap)
print(heapq.nsmallest(4, numbers, key=lambda n: n % 7), heapq.nlargest(4, numbers, key=lambda n: n % 7))
print(list(heapq.merge([1, 4], [], [1.0, 2, 9])), list(heapq.merge("Ca", "cB", key=str.lower, reverse=True)))
row = [1, 2, 2, 3]
bisect.insort(row, 2.0)
bisect.insort_left(row, 3.0)
print(row, bisect.bisect(row, 2), bisect.bisect_left(row, 2), bisect.bisect_left(range(10**9), 10**6, key=lambda n: n * n))
print(operator.itemgetter(1, 0)("ab"), operator.attrgetter("real.imag")(3), operator.methodcaller("split", sep="a")("bab"))
print(operator.methodcaller("f", 1, k=2), operator.__mod__(7, 4), operator.countOf(row, 2), operator.iadd([1], "a"))
