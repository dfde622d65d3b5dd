import statistics
from fractions import Fraction

measures = "mean fmean median median_low median_high mode multimode variance pvariance stdev pstdev harmonic_mean quantiles"
for data in ([2, 4, 4, 4, 5, 5, 7, 9], [0.1, 0.2, 0.7, 3], [Fraction(1, 2), 1, Fraction(1, 3)]):
    print([getattr(statistics, name)(data) for name in measures.split()])
print(statistics.mean(n * n for n in range(5)), statistics.fmean([1, 2], [3, 1]), round(statistics.geometric_mean([2, 8]), 9))
print(statistics.covariance([1, 2, 3], [2, 4, 7]), statistics.correlation([1, 2, 3], [2, 4, 7]))

for attempt in [
    lambda: statistics.mean([]),
    lambda: statistics.stdev([1]),
    lambda: statistics.mean(["a"]),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
