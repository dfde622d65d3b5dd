import csv
import io


def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


file = io.StringIO(newline="")
writer = csv.writer(file)
writer.writerow(["名字", "note", "n"])
writer.writerows((name, note, n) for n, (name, note) in enumerate([("a,b", 'say "x"'), ("两\n行", None)]))
print(repr(file.getvalue()))
file.seek(0)
reader = csv.reader(file)
print([(row, reader.line_num) for row in reader])
print(list(csv.DictReader(["a,b", "", "1", "1,2,3"], restkey="more", restval="?")))
print(list(csv.reader(['1; "x"; 2.5'], delimiter=";", skipinitialspace=True, quoting=csv.QUOTE_NONNUMERIC)))
file = io.StringIO()
writer = csv.DictWriter(file, ["a", "b"], dialect="unix")
writer.writeheader()
writer.writerows([{"a": 1}])
print(file.getvalue(), csv.list_dialects(), list(csv.reader(["a\tb"], csv.excel_tab)))
attempt(lambda: writer.writerow({"c": 1}))
attempt(lambda: list(csv.reader([b"a"])))
attempt(lambda: list(csv.reader(['"a"b'], strict=True)))
attempt(lambda: csv.reader([], delimiter="::"))
attempt(lambda: csv.writer(file).writerow(1))
