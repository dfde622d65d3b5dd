import copy
import re

print(re.findall(r"\w+", "Hello, 世界 42"), re.findall(r"\w+", "Hello, 世界", re.A), re.findall(r"(a)(b)?", "ab a"))
print(re.findall(r"[\u4e00-\u9fa5]+", "a中文b字"), re.findall(r"\b\w", "one two"), re.findall(r"|a", "a"), re.findall(rb"[\x80-\xff]", "é".encode()))
print(re.split(r"\s*([,;])\s*", "a , b;c"), re.split(r",", "a,b,c", maxsplit=1), re.split(r"\b", "中 b"), re.split("", "ab"))
print(re.sub(r"(\w+)@(?P<host>\w+)", r"\g<host>:\1\t", "me@家"), re.sub("x*", "-", "abxd"), re.subn(r"\d", lambda m: m[0] * 2, "a1b2", count=1))
print([bool(re.search("a$", text)) for text in ("a", "a\n", "a\nb\n", "b\na\n")], re.findall("^.", "a\nb", re.M))
print(re.fullmatch("a|ab", "ab"), re.match("b", "ab"), re.search(r"(?<=¥)\d+(?!\d*%)", "¥12"), re.search(r"(\w)\1", "谢谢"))
print(re.match(r"(?x) (<)? \w+  # a word" "\n" r"(?(1)>)", "<a>"), re.match("(?i)é.", "É\n", re.S), re.escape("a.b 中*"))
found = re.compile(r"(?P<年>\d+)-(\d+)?").search("于 2024- 年", 1, 8)
print(found, found.groups("?"), found.groupdict(), found.span(2), found["年"], found.group(0, 1), found.pos, found.endpos)
print(found.lastindex, found.expand(r"[\1]"), found.re, type(re.finditer("a", "")).__name__)
print(re.I, re.I | re.M, int(re.S), re.compile("a", re.I | re.A), re.compile("(?s)a").flags, re.compile("a") is re.compile("a"))
print(copy.deepcopy([found, found.re]) == [found, found.re])
