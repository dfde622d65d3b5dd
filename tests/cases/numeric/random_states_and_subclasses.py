import random

generator = random.Random(7)
generator.gauss()
state = generator.getstate()
first = [generator.gauss() for _ in range(700)]
generator.setstate(state)
print(first == [generator.gauss() for _ in range(700)], state[1][:2], state[1][-1])


class Stepping(random.Random):
    position = 0.0

    def random(self):
        self.position = (self.position + 0.37) % 1
        return self.position


class Plain(random.Random):
    pass


print(Stepping().uniform(0, 100), Stepping().sample(range(50), 4), Plain(3).randint(1, 99), random.Random(3).randint(1, 99))
