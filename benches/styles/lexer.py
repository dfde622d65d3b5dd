def tokens(text):
    at = 0
    while at < len(text):
        char = text[at]
        if char.isspace():
            at += 1
        elif char.isdigit():
            start = at
            while at < len(text) and text[at].isdigit():
                at += 1
            yield "number", int(text[start:at])
        elif char.isalpha():
            start = at
            while at < len(text) and text[at].isalnum():
                at += 1
            yield "name", text[start:at]
        else:
            yield "symbol", char
            at += 1


source = "total = (price12 + 345) * 数量 - discount / 7; " * 25_000
print(sum(value for kind, value in tokens(source) if kind == "number"))
