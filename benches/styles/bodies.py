import math


class Body:
    __slots__ = ("x", "y", "vx", "vy", "mass")

    def __init__(self, x, y, mass):
        self.x, self.y, self.vx, self.vy, self.mass = x, y, 0.0, 0.0, mass


def step(bodies, dt):
    for i, a in enumerate(bodies):
        for b in bodies[i + 1:]:
            dx, dy = a.x - b.x, a.y - b.y
            pull = dt / (math.sqrt(dx * dx + dy * dy) + 0.1) ** 3
            a.vx -= dx * b.mass * pull
            a.vy -= dy * b.mass * pull
            b.vx += dx * a.mass * pull
            b.vy += dy * a.mass * pull
    for body in bodies:
        body.x += dt * body.vx
        body.y += dt * body.vy


bodies = [Body(float(n), n * n / 10, 1.0 + n) for n in range(8)]
for _ in range(30_000):
    step(bodies, 0.00001)
print(round(bodies[0].x, 5))
