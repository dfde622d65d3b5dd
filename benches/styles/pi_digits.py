from itertools import islice


def pi():
    q, r, t, k, n, odd = 1, 0, 1, 1, 3, 3
    while True:
        if 4 * q + r - t < n * t:
            yield n
            q, r, n = 10 * q, 10 * (r - n * t), 10 * (3 * q + r) // t - 10 * n
        else:
            q, r, t, n = q * k, (2 * q + r) * odd, t * odd, (q * (7 * k + 2) + r * odd) // (t * odd)
            k, odd = k + 1, odd + 2


print(sum(islice(pi(), 2500)))
