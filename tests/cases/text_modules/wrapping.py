import textwrap

text = "A well-known trick--yielding values one at a time--keeps memory use\tsmall. 生成器一次只产生一个值，所以很省内存。"
print(textwrap.fill(text, 16, initial_indent="* ", subsequent_indent="  "))
print(textwrap.wrap(text, 20, max_lines=2), textwrap.shorten(text, 25, placeholder="..."))
print(textwrap.indent(textwrap.dedent("    def f():\n      \n        yield\n"), "> "))
