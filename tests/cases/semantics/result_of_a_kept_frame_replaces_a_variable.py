# The callee's frame outlives its return, in the traceback. What the result replaces must still be freed.
class Noisy:
    def __del__(self):
        print("freed")


def caught():
    try:
        raise KeyError
    except KeyError as error:
        return error


def main():
    held = Noisy()
    held = caught()
    print(repr(held))


main()
