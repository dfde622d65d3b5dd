def show(numbers):
    print(nubmers)


show([])
