text = "生成器 yields 生成 values, 生成器"
print(text.find("生成"), text.find("生成", 1), text.rfind("生成"), text.find("生成", -3, -1), text.find("x"))
print(text.count("生成"), text.count(""), text.count("", 99), text.index("values"), text.rindex("器"))
print("abc".find("", 3), "abc".find("", 4), "abc".startswith("", 4), "aaaa".count("aa"))
print(text.startswith(("x", "生")), text.endswith("生成", 0, -1), "yields" in text, "" in "")
print(text.replace("生成", "迭代", 2), "abc".replace("", "-"), "abc".replace("", "-", count=2))
print("test_x.py".removeprefix("test_").removesuffix(".py"), "abc".removesuffix(""))
