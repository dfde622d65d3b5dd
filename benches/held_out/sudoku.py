def candidates(grid, at):
    row, column = divmod(at, 9)
    corner = row // 3 * 27 + column // 3 * 3
    used = set(grid[row * 9:row * 9 + 9]) | set(grid[column::9]) | {grid[corner + i // 3 * 9 + i % 3] for i in range(9)}
    return (digit for digit in range(1, 10) if digit not in used)


def solutions(grid):
    if 0 not in grid:
        yield tuple(grid)
        return
    at = grid.index(0)
    for digit in candidates(grid, at):
        grid[at] = digit
        yield from solutions(grid)
    grid[at] = 0


found = solutions([0] * 81)
for _ in range(5000):
    last = next(found)
print(last[-9:])
