squares = []
for n in range(1_200_000):
    squares.append(n * n % 1000)
histogram = {}
for square in squares:
    if square in histogram:
        histogram[square] += 1
    else:
        histogram[square] = 1
i = longest = 0
while i < len(squares):
    longest = max(longest, histogram[squares[i]])
    i += 1
print(longest)
