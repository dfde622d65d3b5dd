import re

TOKEN = re.compile(r"(?P<number>\d+)|(?P<name>[a-z_]\w*)|(?P<symbol>[-+*/=()])|(?P<space>\s+)")


def tokens(text):
    for match in TOKEN.finditer(text):
        if match.lastgroup != "space":
            yield match.lastgroup, match.group()


text = "area = (width_1 + 23) * height / 4\n" * 25_000
print(sum(len(value) for _, value in tokens(text)), len(re.sub(r"\d+", "#", text)), len(re.findall(r"\w+", text)))
print(sum(1 for line in text.splitlines() if re.match(r"(\w+) = ", line)))
