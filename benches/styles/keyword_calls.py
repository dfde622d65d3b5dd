def price(amount, rate=0.25, *, discount=0, rounding=None):
    return amount * (1 + rate) - discount


def logged(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


def main():
    wrapped, total = logged(price), 0
    for n in range(700_000):
        total += price(n) + price(n, discount=2) + price(amount=n, rate=0.5) + wrapped(n, discount=1)
    print(total)


main()
