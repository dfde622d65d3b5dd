class Shape:
    def __init__(self, name):
        self._name = name

    @property
    def name(self):
        return self._name

    def cost(self):
        return len(self.name) + self.area


class Rectangle(Shape):
    def __init__(self, width, height):
        super().__init__("rectangle")
        self.width, self.height = width, height

    @property
    def area(self):
        return self.width * self.height


class Square(Rectangle):
    def __init__(self, side):
        super().__init__(side, side)

    def cost(self):
        return super().cost() + 1


class Circle(Shape):
    def __init__(self, radius):
        super().__init__("circle")
        self.area = 3 * radius**2


def main():
    total = 0
    for n in range(350_000):
        for shape in (Rectangle(n, 2), Square(n % 9), Circle(n % 5)):
            if isinstance(shape, Shape):
                total += shape.cost()
    print(total)


main()
