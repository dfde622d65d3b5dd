line = "  alpha\u3000beta \t gamma  "
print(line.split(), line.split(None, 1), line.rsplit(None, 1), line.split(maxsplit=0))
print("a,b,,c".split(","), "a,b,,c".rsplit(",", 2), "".split(","), "".split(), "aaa".rsplit("aa"))
print("one\r\ntwo\rthree\n\n四\u2028".splitlines(), "a\r\nb\n".splitlines(keepends=True), b"a\x0cb\n".splitlines())
print("键=值=值".partition("="), "键=值=值".rpartition("="), "abc".partition("x"), "abc".rpartition("x"))
print([line.strip(), line.lstrip(), line.rstrip(), "。，中，。".strip("，。"), "xx".strip("x")])
print("、".join(str(n) for n in range(4)), "".join([]), "-".join("abc"), ",".join({"k": 1}))
