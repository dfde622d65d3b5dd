import re


def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


for pattern in "(a", "a)", "[a", "*a", "a**", r"\q", "[z-a]", r"\2", "(?P<1>a)", "(?<=a+)b", "a{2,1}", "a(?i)", "a\n(?z)":
    attempt(lambda: re.compile(pattern))
attempt(lambda: re.sub("a", r"\1", "a"))
attempt(lambda: re.sub("a", r"C:\dir", "a"))
attempt(lambda: re.sub("a", lambda found: 1, "a"))
attempt(lambda: re.match("a", "a").group(1))
attempt(lambda: re.match("a", b"a"))
attempt(lambda: re.match("a", None))
attempt(lambda: re.match(1, "a"))
print(re.error is re.PatternError, re.error)
