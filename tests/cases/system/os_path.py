from os import path

for name in ("", "/", "//a", "a/b/", "/a//b.tar.gz", "../.hidden", "a/./../../b.", "///x/.."):
    print(repr(name), path.split(name), path.splitext(name), repr(path.normpath(name)), path.isabs(name))
print(path.join("a", "b/", "c"), path.join("a", "/b", ""), path.join("", "x"))
print(path.relpath("/a/b/c", "/a/d"), path.relpath("/a", "/a"), path.commonpath(["/a/bc", "/a/bd"]))
print(path.commonprefix(["/a/bc", "/a/bd"]), path.abspath("/a/../b"), path.exists("/no/such"))
