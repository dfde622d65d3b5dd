def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


for encoding in "utf-8", "utf-8-sig", "utf-16", "UTF_16_BE", "utf-32", "GBK", "gb2312", "gb18030", "big5", "shift_jis":
    data = "a中文".encode(encoding)
    print(encoding, data, data.decode(encoding))
print("é€".encode("cp1252"), b"\xe9".decode("latin-1"), "中\n".encode("unicode_escape"), rb"\u4e2d\x41\t".decode("unicode_escape"))
for errors in "strict", "ignore", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace", "nonsense":
    attempt(lambda: "a中文b".encode("ascii", errors))
for errors in "strict", "ignore", "replace", "backslashreplace", "surrogateescape":
    attempt(lambda: "中文".encode("gbk").decode("utf-8", errors))
attempt(lambda: "中文字".encode().decode("gbk"))
attempt(lambda: "😀".encode("gbk"))
attempt(lambda: "體".encode("gb2312"))
attempt(lambda: "\ud800".encode())
attempt(lambda: "\ud800".encode("gb18030"))
attempt(lambda: "a".encode("klingon"))
try:
    "中".encode()[:2].decode()
except UnicodeDecodeError as error:
    print(error.encoding, error.object, error.start, error.end, error.reason)
