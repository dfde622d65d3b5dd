from collections import defaultdict, deque, namedtuple

Reading = namedtuple("Reading", "sensor value")


def readings(count):
    for n in range(count):
        yield Reading(n % 13, n * 31 % 101)


def moving_average(values, size):
    window = deque(maxlen=size)
    for value in values:
        window.append(value)
        yield sum(window) / len(window)


groups = defaultdict(list)
for reading in readings(500_000):
    groups[reading.sensor].append(reading.value)
print(max(max(moving_average(values, 5)) for values in groups.values()))
