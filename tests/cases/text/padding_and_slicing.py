print(["ab".center(5, "*"), "abc".center(6, "*"), "中".ljust(3, "。"), "x".rjust(-1), "-42".zfill(6), "".zfill(2)])
print(repr("a\tbc\td\n\te".expandtabs(4)), repr("a\tb".expandtabs(0)))
poem = "床前明月光，疑是地上霜。举头望明月，低头思故乡。"
print(poem[0], poem[-2], poem[6:11], poem[::-1], poem[::6], poem[20:3:-5], repr(poem[9:2]))
print("ab" * 2, 2 * "中", repr("ab" * -1), "a" < "b" < "中", max("apple"), list(reversed("a中b")))
table = str.maketrans("床月", "窗日", "，。")
print(poem.translate(table), "hello".translate({108: "LL", 111: None, 104: 72}), str.maketrans({"a": 1}))
