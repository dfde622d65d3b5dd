# Sending values in
#
# yield is an expression. Its value is whatever the caller passes to send(), and next(g) sends None.


def averager():
    total, count, average = 0, 0, None
    while True:
        number = yield average
        total += number
        count += 1
        average = total / count


# A new generator has not reached a yield, so nothing is waiting for a value.

mean = averager()
try:
    mean.send(10)
except TypeError as error:
    print(error)

# One next() takes it to the first yield. This is called priming.

print(next(mean))

# Notice that the line `number = yield average` runs in two halves. One call runs the right half and pauses.
# The following call finishes the left half, goes round the loop, and returns the next average.

print(mean.send(10))
print(mean.send(20))
print(mean.send(60))

# So a dialogue can be written as a plain loop, with the generator's position as its state.


def guesser(low, high):
    while low < high:
        middle = (low + high) // 2
        if (yield f"Is it above {middle}?"):
            low = middle + 1
        else:
            high = middle
    return low


# What a generator returns travels in its StopIteration.

game = guesser(1, 8)
print(next(game))
try:
    for answer in (True, False, True):
        print(" ", answer)
        print(game.send(answer))
except StopIteration as end:
    print("It is", end.value)

# Try: call next(mean) now. What is sent, and what state does that leave the generator in?
# At the prompt, :send g VALUE shows which variables a value changes.
