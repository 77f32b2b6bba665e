print(True + True, True * 3, -True, +False, True & False, True | False, True ^ True, True & 3, True / 2, True // True, abs(True))
print(bool(), bool(0.0), bool("0"), bool([]), bool(2**70), repr(True), str(False), f"{True} {True:d} {True:>5} {False:.1f}", "%s %d" % (True, True))
print(isinstance(True, int), True == 1, True < 2, True.real, int.__repr__(True))
