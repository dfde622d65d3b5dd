for statement in [
    "items += items",
    "items[1:2] = items",
    "items[::-1] = items",
    "items.__init__(items)",
    "items.extend(n for n in items if len(items) < 7)",
    "group |= group",
    "group &= group",
    "group -= group",
    "group ^= group",
    "table.update(table)",
    "table.update(table.items())",
    "table = {**table, **table}",
    "items = [*table, *table.values(), *group, *range(2)]",
]:
    items, group, table = [1, 2, 3], {1, 2}, {1: 2}
    exec(statement)
    print(statement, items, group, table)
