import csv
import io
import json

buffer = io.StringIO()
csv.writer(buffer).writerows((n, f"名字{n % 50}", n * 0.25, "a,b") for n in range(100_000))
rows = ({"id": int(a), "name": b, "score": float(c)} for a, b, c, _ in csv.reader(buffer.getvalue().splitlines()))
print(sum(json.loads(json.dumps(row))["score"] for row in rows))
