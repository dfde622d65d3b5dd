rows = [
    (1234567, "d , _ 012, +d =+10 #x #_b 08X ^11, e .1% n"),
    (-0.004, ".2f z.2f .0e g #g 09.3f .1% .2"),
    (12345.678901, ",.2f .6_f 014,.1f .3 .5 .6 G"),
    (2.5, ".0f #.0f"),
    (2**70, ", x .3e"),
    (float("inf"), "F 06 +"),
    (True, "d >5 .1f"),
    (1 - 2.5j, ".1f >12 +"),
    ("中文字", ".2 *^7 >4s 05"),
]
for value, specs in rows:
    print([format(value, spec) for spec in specs.split()])
width, pi = 8, 3.14159
print(f"{pi:{width}.{2}f}|{'x'!r:>{width}}|{'中'!a}|{pi=:.1f}|{True}|{None}|{65:c}")
