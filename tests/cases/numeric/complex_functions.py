import cmath

print(cmath.sqrt(-1), cmath.sqrt(3 + 4j), cmath.sqrt(complex(-4, -0.0)), cmath.polar(1j), cmath.rect(2, 0))
for name in "exp log log10 sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh".split():
    print(name, *(f"{getattr(cmath, name)(z):.10f}" for z in (0.5, -2, 1 + 2j, complex(-2, -0.0))))
print(cmath.isclose(cmath.exp(cmath.pi * 1j), -1), cmath.isinf(cmath.infj), cmath.isnan(1), cmath.log(8, 2))
for wrong in 0, "1":
    try:
        cmath.log(wrong)
    except (TypeError, ValueError) as error:
        print(error)
