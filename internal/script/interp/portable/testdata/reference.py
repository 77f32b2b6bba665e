"""Read lines of a function's name and its arguments. Print what the math module gives, and the correctly rounded result."""

import math
import sys
from decimal import Decimal as D
from decimal import getcontext, localcontext

getcontext().prec = 70


def atan(x):
    if abs(x) > 0.01:
        return 2 * atan(x / (1 + (1 + x * x).sqrt()))
    total, term, n = D(0), x, 1
    while total + term != total:
        total, term, n = total + term / n, -term * x * x, n + 2
    return total


with localcontext(prec=420):
    PI = 4 * atan(D(1))


def sin(x, quarters=0):
    with localcontext(prec=420):
        x = (x + quarters * PI / 2).remainder_near(2 * PI)
    total, term, n = D(0), +x, 1
    while total + term != total:
        total, term, n = total + term, -term * x * x / ((n + 1) * (n + 2)), n + 2
    return total


EXACT = {
    "sin": sin,
    "cos": lambda x: sin(x, 1),
    "tan": lambda x: sin(x) / sin(x, 1),
    "asin": lambda x: atan(x / (1 - x * x).sqrt()),
    "acos": lambda x: PI / 2 - atan(x / (1 - x * x).sqrt()),
    "atan": atan,
    "atan2": lambda y, x: atan(y / x) + (PI.copy_sign(y) if x < 0 else 0),
    "exp": D.exp,
    "exp2": lambda x: 2**x,
    "expm1": lambda x: x.exp() - 1,
    "log": D.ln,
    "log2": lambda x: x.ln() / D(2).ln(),
    "log10": D.log10,
    "log1p": lambda x: (1 + x).ln(),
    "pow": pow,
    "hypot": lambda x, y: (x * x + y * y).sqrt(),
    "cbrt": lambda x: (abs(x).ln() / 3).exp().copy_sign(x),
    "sinh": lambda x: (x.exp() - (-x).exp()) / 2,
    "cosh": lambda x: (x.exp() + (-x).exp()) / 2,
    "tanh": lambda x: 1 - 2 / ((2 * x).exp() + 1),
    "asinh": lambda x: (abs(x) + (x * x + 1).sqrt()).ln().copy_sign(x),
    "acosh": lambda x: (x + (x * x - 1).sqrt()).ln(),
    "atanh": lambda x: ((1 + x) / (1 - x)).ln() / 2,
}

for line in sys.stdin:
    name, *words = line.split()
    args = [float(word) for word in words]
    exact = float(EXACT[name](*map(D, args)))
    print(exact if math.isinf(exact) else getattr(math, name)(*args), exact)
