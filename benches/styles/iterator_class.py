class Countdown:
    def __init__(self, start):
        self.current = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.current <= 0:
            raise StopIteration
        self.current -= 1
        return self.current


def main():
    total = 0
    for size in range(2200):
        for n in Countdown(size):
            total += n
    print(total, sum(Countdown(1_000_000)))


main()
