import re

RULES = {"NUMBER": r"\d+(\.\d*)?", "NAME": r"[^\W\d]\w*", "OP": r"[+*=]", "SPACE": r"\s+"}
master = re.compile("|".join(f"(?P<{kind}>{rule})" for kind, rule in RULES.items()))


def tokens(text):
    for found in iter(master.scanner(text).match, None):
        if found.lastgroup != "SPACE":
            yield found.lastgroup, found.group(), found.span()


print(*tokens("总和 = 2.5 * x1 ? ignored"))
print(dict(master.groupindex), master.groups)
scanner = re.Scanner([(r"\d+", lambda _, text: int(text)), (r"[a-z]+", "word"), (r" ", None)])
print(scanner.scan("12 ab 3!?"))
