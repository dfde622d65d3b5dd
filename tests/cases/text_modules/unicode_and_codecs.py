import codecs
import unicodedata

for character in "a中，é７²四½":
    values = [getattr(unicodedata, kind)(character, None) for kind in ("decimal", "digit", "numeric")]
    print(unicodedata.name(character), unicodedata.category(character), unicodedata.east_asian_width(character), values)
print(ascii(unicodedata.normalize("NFD", "é")), unicodedata.normalize("NFKC", "ＡＢ①"), unicodedata.lookup("snowman"))
data = "生成器".encode()
print(list(codecs.iterdecode((data[at : at + 2] for at in range(0, 9, 2)), "utf-8")))
print(list(codecs.iterencode("ab", "utf-16")), codecs.BOM_UTF8, codecs.lookup("Latin-1").name)
print(codecs.encode("Hello", "rot_13"), codecs.decode(b"\xd6\xd0", "gbk"), codecs.decode(r"a\x41", "unicode_escape"))
try:
    list(codecs.iterdecode([b"a", b"\0"], "utf-16"))
except UnicodeDecodeError as error:
    print(error, b"a\0".decode("utf-16"))
