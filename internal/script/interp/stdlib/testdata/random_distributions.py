import random


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


random.seed(2024)
for _ in range(40):
    draws = [random.gauss(), random.gauss(10, 2), random.gauss(sigma=3), random.normalvariate(5, 0.5), random.expovariate(2)]
    draws += [random.lognormvariate(0, 1), random.paretovariate(3), random.weibullvariate(1, 1.5)]
    print([round(x, 9) for x in draws])
    print(random.triangular(), random.triangular(0, 10, 2), random.triangular(3, 3, 3), random.uniform(0.1, 10**17), random.uniform(5, 1))
show(lambda: random.uniform("a", 1), lambda: random.expovariate(0))
