import operator
from functools import total_ordering


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for root in "lt", "le", "gt", "ge":

    def compare(self, other):
        return getattr(operator, root)(self.n, other.n) if hasattr(other, "n") else NotImplemented

    def setup(self, n):
        self.n = n

    Card = total_ordering(type("Card", (), {f"__{root}__": compare, "__eq__": lambda a, b: a.n == b.n, "__init__": setup}))
    print([(a < Card(1), a <= Card(1), a > Card(1), a >= Card(1)) for a in map(Card, range(3))])
    show(lambda: Card(1) >= 1)
show(lambda: total_ordering(type("Plain", (), {})))
