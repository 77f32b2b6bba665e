from functools import cache, cached_property, lru_cache


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


@cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@lru_cache(maxsize=2)
def loud(x, y=0):
    print("computing", x, y)
    return x


class Map:
    @cached_property
    def size(self):
        print("measuring")
        return 4

    @lru_cache
    def cost(self, n):
        return n * self.size


print(fib(90), fib.cache_info(), [loud(x) for x in (1, 2, 1, 3, 2)], loud(2, y=1), loud.cache_info(), loud.__name__)
loud.cache_clear()
world = Map()
print(loud.cache_info(), world.cost(2), world.cost(2), world.size)
show(lambda: loud([]))
