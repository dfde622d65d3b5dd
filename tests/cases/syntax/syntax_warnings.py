import warnings

for source in [
    r"x = '\d+\w'", r"x = b'\777'", "x = 1\nx is 1", "x is not 'a'", "x is None", "assert (x, 'message')", "x = [(1, 2) (3, 4)]",
    "x = 1if y else 2", "def f():\n try: pass\n finally: return", "while x:\n try: pass\n finally: break",
    "try: pass\nfinally:\n for x in y: continue",
]:
    with warnings.catch_warnings(record=True, action="always") as caught:
        compile(source, "lesson.py", "exec")
    print(repr(source), [(warning.category.__name__, warning.lineno, str(warning.message)) for warning in caught])
