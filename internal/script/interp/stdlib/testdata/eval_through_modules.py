import collections
import functools
import itertools
import math

size = 3


def local():
    size = 4
    return functools.partial(eval, "size")(), list(itertools.starmap(eval, [("size + 1",)])), collections.defaultdict(locals)[0]["size"]


print(local(), functools.partial(globals)()["size"], eval("math.floor(2.5)"))
exec("from math import tau\nimport string as letters")
print(tau, letters.digits)
