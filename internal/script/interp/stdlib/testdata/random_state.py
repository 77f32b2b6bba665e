import copy
import random


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


a, b = random.Random(9), random.Random(9)
print(a.random() == b.random(), a.randint(1, 100), a.choice("xyz"), a.sample(range(9), 3), isinstance(a, random.Random))
a.gauss(0, 1)
state = a.getstate()
print(state[0], len(state[1]), state[1][:3], state[1][-1], type(state[2]))
first = [a.gauss(0, 1), a.random()]
random.setstate(state)
print(first == [random.gauss(0, 1), random.random()])
twin = copy.deepcopy(a)
print(twin.random() == a.random())
a.seed(1)
print(a.random())
show(lambda: a.setstate((3, (1, 2), None)), lambda: a.setstate((9, (), None)), lambda: a.setstate((3, [], None)))
