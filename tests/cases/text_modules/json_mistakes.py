import json


def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


for text in "", "{'a': 1}", "[1, 2,]", '{"中" 1}', "[1]\n[2]", '"abc', '"a\nb"', r'"\x"', "\ufeff1":
    attempt(lambda: json.loads(text))
loop = []
loop.append(loop)
for value in (n for n in "ab"), {(1, 2): 3}, loop:
    attempt(lambda: json.dumps(value))
attempt(lambda: json.loads({}))
attempt(lambda: json.dumps(float("inf"), allow_nan=False))
try:
    json.dumps({"a": [{1}]})
except TypeError as error:
    print(error.__notes__)
