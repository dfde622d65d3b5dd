# The type, message and place of the error for each mistake.
TOKENS = [
    "x = (1, 2", "x = [1, 2\ny = 3", "print('a'\nprint('b')", "d = {1: 2,\n  3: 4\nfor k in d:\n  pass", "f(a b",
    "def f(:\n  pass", "def f(a, b:\n  return a", "x = 1)", "x = (1]", "x = [1,\n2)", "x = 'abc", 'x = "abc\ny = 1',
    "x = '''abc\n\n", "x = 'abc\\'", "x = 'it's'", "x = 09", "x = 0o8", "x = 0b12", "x = 0x", "x = 1_", "x = 1__0",
    "2x = 3", "x = 1e", "x = 1e+", "x = 1.2.3", "x = 3j2", "x = a $ b", "x = a ? b : c", "x = `a`", "x = !a",
    "print（1）", "x = [1，2]", "if x：\n  pass", "x = “a”", "x\xa0= 1", "x\u3000= 1", "x = 1 \\ \n+ 2", "x = \x01",
    "x = ub'a'", "x = bf'a'", "x = b'é'", "x = b'a' 'b'", "x = t'a' 'b'", r"x = 'C:\Users\me'", r"x = '\x4'",
    r"x = '中\u12'", r"x = '\N{NO SUCH}'", r"x = '\N'", r"x = b'\xg'", r"x = '\U00110000'", "x = 1 € 2",
]
INDENTATION = [
    "  x = 1", "x = 1\n  y = 2", "if x:\ny = 2", "if x:\n  a\nelse:\nb", "for i in x:\n", "while x:\n# c\ny",
    "def f():\nreturn 1", "class A:\n\nx = 1", "try:\nx", "try:\n  x\nexcept:\ny", "with a:\nb", "match x:\ncase 1: pass",
    "match x:\n  case 1:\n  pass", "if x:\n    a\n  b", "if x:\n        a\n\tb", "def f():\n  if x:\ny = 1",
    "async def f():\npass", "if a:\n  b\nelif c:\nd", "try:\n  x\nexcept* E:\ny", "if x:\n  @d\ny",
]
HEADERS = [
    "if x\n  y", "if x > 1\n  y", "while True\n  y", "for i in x\n  y", "def f()\n  y", "def f() -> int\n  y",
    "class A\n  y", "class A(B)\n  y", "if x:\n  y\nelse\n  z", "if x:\n  y\nelse if z:\n  w", "if x:\n  y\nelse x > 1:\n  z",
    "try\n  x", "try:\n  x\nexcept E\n  y", "try:\n  x\nexcept\n  y", "try:\n  x\nfinally\n  y", "with a as b\n  y",
    "match x\n  case 1: pass", "match x:\n  case 1\n    y", "def f:\n  y", "def (x):\n  y", "def f() {\n}", "def f();\n  y",
    "if x = 3:\n  y", "while x.a = 3:\n  y", "if f(x) = 3:\n  y", "if x = 3 and y:\n  z", "if a and b = 3:\n  z", "if x > :\n  y",
    "if:\n  y", "for x:\n  y", "for x range(3):\n  y", "for 1 in x:\n  y", "for f(x) in y:\n  z", "for i = 0; i < 3:\n  y",
    "else:\n  y", "if x:\n  a\nb\nelse:\n  c", "if x:\n  a\nelse:\n  b\nelif y:\n  c", "try:\n  x\ny = 1", "try:\n  x\n",
    "try:\n  x\nelse:\n  y", "except E:\n  y", "try:\n  x\nexcept A, B as e:\n  y", "try:\n  x\nexcept E as a.b:\n  y",
    "try:\n  x\nexcept:\n  y\nexcept E:\n  z", "try:\n  x\nexcept E:\n  y\nexcept* F:\n  z", "try:\n  x\nexcept*:\n  y",
    "with a as f():\n  y", "with a as 1:\n  y", "class 1:\n  y", "class A(x for x in y):\n  z", "if x: if y: z",
    "if x => 1:\n  y", "if x <> 1:\n  y", "if a && b:\n  y", "if a || b:\n  y", "if x === 1:\n  y", "@d\nx = 1",
    "while x < 3 {\n}", "if x > 1 then:\n  y",
]
ASSIGNMENTS = [
    "1 = x", "'a' = x", "f() = 1", "a + b = c", "a < b = c", "None = 1", "True = 1", "a, 1 = x", "1, a = x", "[a, 1] = x",
    "(a, f()) = x", "x = 1 = y", "a = 1, b = 2", "f() += 1", "a, b += 1", "[a] += 1", "1 += 1", "x++", "x + = 1", "x =",
    "(yield) = 1", "def f():\n  yield x = 1", "lambda: 1 = 2", "[x for x in y] = 1", "(x for x in y) = 1", "{} = 1",
    "f'{x}' = 1", "... = 1", "my-name = 1", "my name = 1", "class = 1", "for = 1", "del 1", "del f()", "del a + b", "del *a",
    "del (a, 1)", "del", "a, b: int = 1", "[a]: int", "f(): int", "*a = 1", "*a, *b = x", "x = *a", "(*a)", "print(*a for a in b)",
    "x := 1", "(a.b := 1)", "((a, b) := 1)", "__debug__ = 1", "del __debug__", "f(__debug__=1)", "not a = 1", "-a = 1",
    "1 = x\nif y\n  z", "return x = 1", "int x = 1", "x = 5;;",
]
EXPRESSIONS = [
    "print 'a'", "print x, y", "print 1", "exec 'a'", "f(a b)", "[1 2]", "[1, 2\n 3]", "{1: 2 3: 4}", "(a, b c)", "f('a' b)",
    "f('a' b 'c')", "x = 'a' b 'c'", "x = a b", "f(a, , b)", "[1,, 2]", "f(,)", "x = 1 +", "x = * 2", "x.1", "x.", "x.class",
    "a if b", "x = a if b", "[a if b for a in c]", "[a for a in b if c else d]", "x = a if b else pass", "x = pass if a else b",
    "f(a=1, b)", "f(**a, b)", "f(**a, *b)", "f(a=1, a=2)", "f(a.b=1)", "f('a'=1)", "f(True=1)", "f(a=)", "f(a=1 for a in b)",
    "f(x for x in y, 1)", "f(1, x for x in y)", "f(*a=1)", "f(**a=1)", "f(*)", "[a, b for a in c]", "[*a for a in b]",
    "{**a for a in b}", "[x for x y]", "[x for x]", "[x for 1 in y]", "[for x in y]", "{1: 2, 3}", "{1:}", "{1: *a}", "{1, 2: 3}",
    "{a = 1}", "[a = 1]", "(a = 1)", "x[a = 1]", "x[]", "a + not b", "a * not b", "a == not b", "-not a", "lambda x", "a is",
    "def f():\n  g(yield 1)", "def f():\n  x = 1 + yield", "def f():\n  yield from", "def f():\n  yield from a, b", "[*a]b",
    ">>> x = 1", "x = 1 // comment here", "raise E, 'a'", "assert", "pass x", "global 1",
]
FORMATS = [
    "f'{}'", "f'{x'", "f'x}'", "f'{x!}'", "f'{x!z}'", "f'{x! r}'", "f'{!r}'", "f'{:3}'", "f'{a b}'", "f'{a +}'", "f'{a;b}'",
    "f'{lambda x: 1}'", "f'{x)}'", "f'{x=y}'", "f'{x!r=}'", "f'abc", "f'''abc", "f'{x:{y:{z:{w}}}}'", "t'{}'", "f'{x:3'", "f'{*a}'",
    "f'{,}'", "f'{x!1}'",
]
DEFINITIONS = [
    "def f(a=1, b): pass", "def f(a, a): pass", "def f(*): pass", "def f(*, **k): pass", "def f(*a, *b): pass",
    "def f(**k, a): pass", "def f(*a=1): pass", "def f(**k=1): pass", "def f(/, a): pass", "def f(a, /, b, /): pass",
    "def f(*a, /): pass", "def f(a=): pass", "def f((a, b)): pass", "def f(1): pass", "def f(a b): pass", "def f(a.b): pass",
    "lambda a=1, b: 0", "lambda (a, b): 0", "lambda a, a: 0", "def f[](): pass", "def f[T, T](): pass", "def f[*T: int](): pass",
    "def f[T=int, U](): pass", "type X", "type X = (yield)", "def f(a: (yield)): pass", "def f(a: (b := 1)): pass",
    "import", "import a from b", "from a import", "from a import b,", "from a import (b", "import a as b.c", "from a import b.c",
    "from a", "import a.", "from __future__ import braces", "from __future__ import spam", "x = 1\nfrom __future__ import division",
    "def f():\n  from a import *", "import 'a'",
]
SCOPES = [
    "return 1", "class A:\n  return", "yield 1", "class A:\n  yield", "yield from x", "await x", "def f():\n  await x",
    "break", "continue", "for x in y:\n  def f():\n    break", "while x:\n  pass\nelse:\n  continue", "nonlocal x",
    "def f():\n  nonlocal x", "def f(x):\n  global x", "def f(x):\n  nonlocal x", "def f():\n  x = 1\n  global x",
    "def f():\n  print(x)\n  global x", "def f():\n  global x\n  x: int = 1", "def f():\n  x = 1\n  def g():\n    x += 1\n    nonlocal x",
    "def f():\n  global x\n  nonlocal x", "def f():\n  [(yield) for x in y]", "def f():\n  ((yield) for x in y)",
    "def f():\n  {(yield): 1 for x in y}", "async def f():\n  yield from x", "async def f():\n  yield\n  return 1",
    "def f():\n  async for x in y: pass", "def f():\n  async with x: pass", "def f():\n  [x async for x in y]",
    "def f():\n  [await x for x in y]", "async def f():\n  lambda: await x", "[x := 1 for x in y]", "[x for x in (y := z)]",
    "class A:\n  [y := 1 for x in z]",
    "for x in y:\n  try: pass\n  except* E: break", "def f():\n  try: pass\n  except* E: return",
]
PATTERNS = [
    f"match x:\n  case {pattern}: pass\n  case 0: pass"
    for pattern in [
        "a", "_", "a | 1", "[a, a]", "[a] | [b]", "[*a, *b]", "{'k': 1, 'k': 2}", "A(a=1, a=2)", "A(a=1, b)", "1 + 1", "1j + 1j",
        "f'{a}'", "1 as _", "1 as a.b", "{**a, 'k': 1}", "{a: 1}", "*a", "a + b", "(a as b)",
    ]
]

for source in TOKENS + INDENTATION + HEADERS + ASSIGNMENTS + EXPRESSIONS + FORMATS + DEFINITIONS + SCOPES + PATTERNS:
    try:
        compile(source + "\n", "lesson.py", "exec")
        print(repr(source), "is accepted")
    except SyntaxError as error:
        place = f"{error.lineno}:{max(error.offset, 1)}"
        if (error.end_lineno, error.end_offset or 0) > (error.lineno, error.offset + 1):
            place += f"-{error.end_lineno}:{error.end_offset}"
        print(repr(source), place, type(error).__name__, error.msg)
