import dis


class Countdown:
    def __iter__(self):
        yield self.start

    @staticmethod
    def make(*args, **options):
        return Countdown(*args, **options)


dis.dis(Countdown)
dis.dis(Countdown().__iter__)
dis.dis(iter(Countdown()))
dis.dis("0 < a <= b or not c")
dis.disassemble(Countdown.__iter__.__code__, 4)
for row in dis.get_instructions(lambda n: -n if n else None):
    print(tuple(row))
print(list(dis.findlinestarts(Countdown.make.__code__)), Countdown.__iter__.__code__.co_code)
print(dis.opname[86], dis.opmap["YIELD_VALUE"], [row.opname for row in dis.Bytecode("x")])
try:
    dis.dis(42)
except TypeError as error:
    print(error)
