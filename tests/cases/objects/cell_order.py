from types import CellType

cells = [CellType(), CellType(1), CellType(2)]
for left in cells:
    print([(left < right, left == right, left >= right) for right in cells], left == 1)
