for text in "hello wORLD's 2nd", "ǆungla straße", "ΟΔΟΣ ΣΑΣ", "中文abc":
    print(text.upper(), text.lower(), text.title(), text.capitalize(), text.swapcase(), text.casefold(), sep="|")
tests = "isalpha isalnum isdecimal isdigit isnumeric isspace islower isupper istitle isidentifier isascii".split()
for text in "", "abc", "Ab Cd", "123", "１２", "²", "四", "½", "变量_1", " \x1c":
    print(repr(text), [name for name in tests if getattr(text, name)()])
