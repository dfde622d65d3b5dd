import random


def merge(left, right):
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            yield left[i]
            i += 1
        else:
            yield right[j]
            j += 1
    yield from left[i:]
    yield from right[j:]


def merge_sort(items):
    if len(items) < 2:
        return items
    middle = len(items) // 2
    return list(merge(merge_sort(items[:middle]), merge_sort(items[middle:])))


random.seed(1)
numbers = [random.randint(0, 10**6) for _ in range(120_000)]
print(merge_sort(numbers) == sorted(numbers), sorted(numbers, key=lambda n: (n % 10, -n))[5], sorted(map(str, numbers))[9])
