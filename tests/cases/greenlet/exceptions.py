from greenlet import GreenletExit, getcurrent, greenlet


def patient():
    try:
        while True:
            try:
                getcurrent().parent.switch("waiting")
            except KeyError as error:
                print("caught", repr(error))
    finally:
        print("cleaned up")


g = greenlet(patient)
print(g.switch(), g.throw(KeyError, "k"), repr(g.throw()), g.dead)
for g in (greenlet(lambda: 1 / 0), greenlet()):
    try:
        g.switch()
    except Exception as error:
        print(type(error).__name__, g.dead)
g = greenlet(patient)
print(repr(g.throw(GreenletExit("unstarted"))), g.dead)
g = greenlet(patient)
g.switch()
del g
print("dropped")
a = greenlet()
try:
    a.parent = greenlet(parent=a)
except ValueError as error:
    print(error)
