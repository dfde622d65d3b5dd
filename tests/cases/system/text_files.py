import os
import tempfile

with tempfile.TemporaryDirectory() as folder:
    path = os.path.join(folder, "notes.txt")
    with open(path, "w", encoding="utf-8") as file:
        print(file.write("第一行\n"), file.mode, file.encoding, file.readable(), file.writable())
        file.writelines(f"line {n}\n" for n in range(3))
        print("no newline", end="", file=file)
    print(file.closed, type(file), type(file.buffer))

    with open(path, encoding="utf-8") as file:
        print(iter(file) is file, repr(file.readline()), file.tell())
        mark = file.tell()
        print(repr(next(file)))
        try:
            file.tell()
        except OSError as error:
            print(error)
        print(list(file), file.tell(), repr(file.read()))
        file.seek(mark)
        print(repr(file.read(3)), repr(file.readline(2)), file.readlines(8), file.seek(0, 2))

    with open(path, "a+", encoding="utf-8") as file:
        file.write("!\n")
        file.seek(0)
        print(file.readlines()[-1])
    with open(path, "r+", encoding="utf-8") as file:
        file.write("abc")
        print(repr(file.readline()), file.truncate(10))
    print(os.path.getsize(path))

    # Nothing closes this file but its being dropped.
    open(path, "w").write("dropped")
    print(open(path).read())
