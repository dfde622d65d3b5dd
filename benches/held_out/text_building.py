def caesar(text, shift):
    out = ""
    for char in text:
        if "a" <= char <= "z":
            out += chr((ord(char) - ord("a") + shift) % 26 + ord("a"))
        else:
            out += char
    return out


def run_lengths(text):
    previous, count = text[0], 0
    for char in text:
        if char != previous:
            yield f"{count}{previous}"
            previous, count = char, 0
        count += 1


text = "hello, generators 你好 bookkeeper " * 30_000
print(len("".join(run_lengths(caesar(text, 3)))), sum(word == word[::-1] for word in text.split()))
