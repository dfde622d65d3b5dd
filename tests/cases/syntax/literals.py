def documented():
    """First line.

        Indented more.
    Last line.
    """


print(repr(documented.__doc__))
print(0xFF, 0o17, 0B_101, 1_000, 00, 1., .5e1, 1E-2, 09.5, 2j, 9223372036854775808, -9223372036854775808, 1e999)
print(-2**2, 2**-1, 2**3**2, -0.0, ~5, 1 << 62, 1 << 64, 7 - 2 - 1, not 1 == 2, 1 < 2 < 2, (1 < 2) < 2, 1 or 0 and 0)
print(ascii("\N{BULLET}\u4e2d\U0001F600\x41\101\0\ud800"), r"\n\"", b"\xff\n" rb"\n", "a\
b", """x"y""" 'z')
width, name = 6, "ab"
print(f"{name!r:>{width}}|{ width = }|{name=!s}|{width=:03}|{{}}|{"nested " + f"{name}"}|{width:{"0"}{width - 3}}")
print(f"{(lambda: 1)()} {width != 6} {(y := 2)} {width:=5} { {1: 2}[1] } {*name,} {'\n'!r} \N{DIGIT ONE}", rf"\{width}")
print(f"""{
    width  # a comment
    + 1
}""", "plain" f" {name} " "{}", f"")
print([1, 2, 3][::-1], {(1, 2): 3}[1, 2], {(1, 2): 3}[*(1, 2)], (*name, *name), {**{1: 2}, 3: 4}, ...)
template = t"a{name!r:>{width}}b{width=}"
print(template.strings, template.values, [(i.expression, i.conversion, i.format_spec) for i in template.interpolations])
