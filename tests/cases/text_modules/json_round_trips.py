import io
import json

record = {"名字": "小明\n😀", "scores": [1, 2.5, 10**20], "none": None, "empty": [{}, ()], 3: True}
print(json.dumps(record))
print(json.dumps(record, ensure_ascii=False, indent=2))
print(json.dumps({"b": float("nan"), "a": {1, 2}}, sort_keys=True, separators=(",", ":"), default=sorted))
print(json.loads(json.dumps(record)), json.loads(b' [1e2, -0, "\\u4e2d"] '))
print(json.loads('{"a": {"b": 1.5}}', object_pairs_hook=tuple, parse_float=str))
file = io.StringIO()
json.dump([1, "a"], file)
print(json.load(io.StringIO(file.getvalue())))


class Encoder(json.JSONEncoder):
    def default(self, o):
        return list(o) if hasattr(o, "__next__") else super().default(o)


def documents(text):
    decoder = json.JSONDecoder()
    while text := text.lstrip():
        value, end = decoder.raw_decode(text)
        yield value
        text = text[end:]


print(json.dumps(documents('{"中": 1} [2] 3'), cls=Encoder), list(json.JSONEncoder().iterencode({"a": [1, 2]})))
