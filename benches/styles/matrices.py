def multiply(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def multiply_by_index(a, b):
    size = len(a)
    c = [[0.0] * size for _ in range(size)]
    for i in range(size):
        for j in range(size):
            for k in range(size):
                c[i][j] += a[i][k] * b[k][j]
    return c


m = [[(i * j % 7) / 4 for j in range(150)] for i in range(150)]
print(multiply(m, m) == multiply_by_index(m, m))
