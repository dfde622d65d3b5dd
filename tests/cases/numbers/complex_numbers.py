z = 3 + 4j
print(z, -z, abs(z), z.conjugate(), z.real, z.imag, z * z, z / (1 - 2j), 1 / z, 2 - z, z**2, z**-1, z**0.5, 2**z)
print(1j, -1j, complex(0, -1), complex(1.5, 0), complex(), complex(imag=2), complex(1e20, float("nan")))
print([complex(text) for text in ("1+2j", " (1e-3-j) ", "j", "-5", "infj", "1_0J")])
print(z == 3, 3 + 0j == 3, hash(2 + 0j) == hash(2), hash(z), complex(float("inf"), 1) * 2, sum([z, 1, 0.5]))

for attempt in [
    lambda: z < z,
    lambda: z / 0,
    lambda: 0j**-1,
    lambda: z // 2,
    lambda: complex("1 + 2j"),
    lambda: complex([]),
    lambda: complex("1", 2),
    lambda: int(z),
]:
    try:
        print(attempt())
    except Exception as error:
        print(type(error).__name__, error)
