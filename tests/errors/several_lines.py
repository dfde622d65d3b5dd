def pick(table, *rest):
    return table[
        "missing"
    ]


def middle():
    result = pick(
        {},
        1,
        2,
        3,
    )


total = (1 +
         (middle()))
