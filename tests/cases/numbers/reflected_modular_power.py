class Plain(int):
    pass


class Reflecting(int):
    def __rpow__(self, base, modulus=None):
        return "reflected", base, modulus


print(pow(2, Plain(5), 7), pow(2, Reflecting(5), 7), pow(Reflecting(2), Reflecting(5), 7))
