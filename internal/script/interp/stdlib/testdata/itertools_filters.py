import operator
from itertools import accumulate, chain, compress, dropwhile, filterfalse, starmap, takewhile, zip_longest


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


print(list(chain("ab", [1], ())), list(chain.from_iterable(["ab", "c"])), list(compress("abc", [1, 0, 1])), list(filterfalse(None, [0, 1])))
print(list(accumulate([1, 2, 3])), list(accumulate([2, 3], operator.mul, initial=5)), list(accumulate([])), list(starmap(pow, [(2, 3)])))
print(list(takewhile(lambda x: x < 3, [1, 4, 1])), list(dropwhile(lambda x: x < 3, [1, 4, 1])))
print(list(zip_longest("abc", [1], fillvalue="-")), list(zip_longest()))
show(lambda: list(chain(1)), lambda: accumulate(1), lambda: zip_longest(1))
