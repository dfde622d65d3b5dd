import keyword
import string


def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))


print(ascii(string.printable), string.hexdigits, string.capwords(" hello  wORLD"), string.capwords("a-b", "-"))
template = string.Template("$who owes $$${sum}0")
print(template.substitute({"who": "明"}, sum=1), template.safe_substitute(who=1), template.get_identifiers())
attempt(lambda: template.substitute())
attempt(lambda: string.Template("a\nb $ c").substitute())


class Shouting(string.Formatter):
    def format_field(self, value, spec):
        return super().format_field(value, spec).upper()


print(Shouting().format("{} {x[0]!r:>{}}", "a", 5, x="b"), list(Shouting().parse("a{0!r:3}{{")))
print(keyword.iskeyword("yield"), keyword.iskeyword("match"), keyword.softkwlist, len(keyword.kwlist))
name = "世界"
greeting = t"你好 {name!r:>4}{1 + 1}"
print(greeting, list(greeting), greeting.values, (greeting + t"!").strings)
