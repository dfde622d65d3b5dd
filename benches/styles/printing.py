for n in range(150_000):
    print(f"{n:>7,} {n / 7:8.3f} 第{n}行", "%s:%05d" % ("id", n), "{} {!r}".format(n, "x"), n * 0.5, sep=" | ")
