print(["it's", 'say "x"', "both ' \"", "a\\b\n\t\r\0\x7f", "é中😀", "\xa0\u200b\ud800"])
print(ascii("é中😀"), b"it's\n\xff", bytearray(b"\0a"), str(b"a"))
print(ord("中"), chr(20013), ord("\udc80"), ascii(chr(0xD800)), ord(b"a"))
for source in "abc", "中文", b"ab", bytearray(b"ab"):
    iterator = iter(source)
    print(type(iterator).__name__, next(iterator), iterator.__length_hint__(), list(iterator), list(iterator))
