for n in (0, 1, -1, 255, -256, 2**64, True):
    print(n.bit_length(), n.bit_count(), n.real, n.imag, n.numerator, n.denominator, n.conjugate(), n.as_integer_ratio(), n.is_integer())
print((5).__add__(2), (5).__rsub__(2), (5).__add__(2.0), (5).__index__(), (5).__float__(), (7).__rdivmod__(9), (2).__pow__(5, 7))
