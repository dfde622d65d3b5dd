"""Division of long integers whose quotient is short, around exact multiples and with every sign."""

checked = 0
for divisor in (3**1500, 2**2400, 2**2400 - 1, 2**2400 + 1):
    for quotient in (0, 1, 9, 2**32, 2**63 - 1, 2**64, 2**70):
        for rest in (0, 1, 2**2000, divisor // 2, divisor - 1):
            dividend = divisor * quotient + rest
            assert divmod(dividend, divisor) == (quotient, rest)
            assert divmod(-dividend, -divisor) == (quotient, -rest)
            expected = (-quotient - 1, divisor - rest) if rest else (-quotient, 0)
            assert divmod(-dividend, divisor) == expected
            assert divmod(dividend, -divisor) == (expected[0], -expected[1])
            checked += 1
print(checked, (3**1500 * 7 + 5) // 3**1500, -(3**1500 * 7 + 5) // 3**1500)
