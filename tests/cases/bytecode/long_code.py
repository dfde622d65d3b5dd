import dis

body = "".join(f"        total += yield {n}\n" for n in range(300))
exec(f"def long(total):\n    for _ in 'ab':\n{body}    return total")
rows = {row.offset: row for row in dis.get_instructions(long)}
print(len(rows), sum(row.opname == "EXTENDED_ARG" for row in rows.values()))

g = long(0)
next(g)
try:
    while True:
        if g.send(1) % 150 == 149:
            print(g.gi_frame.f_lasti, rows[g.gi_frame.f_lasti].opname)
except StopIteration as stop:
    print(stop.value)
