class Rejected(ValueError):
    pass


def parse(text):
    try:
        return int(text)
    except ValueError as error:
        raise Rejected(text) from error


def main():
    table, good, bad = {"a": 1}, 0, 0
    for n in range(300_000):
        try:
            good += parse("12" if n % 2 else "x")
        except Rejected:
            bad += 1
        try:
            good += table["b"]
        except KeyError:
            bad += 1
        finally:
            good += 1
    print(good, bad)


main()
