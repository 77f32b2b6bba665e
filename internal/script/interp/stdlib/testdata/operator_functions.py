import operator
from types import SimpleNamespace

for name in "add sub mul truediv floordiv mod pow lshift rshift and_ or_ xor eq ne lt le gt ge is_ is_not iadd ior".split():
    print(name, getattr(operator, name)(7, 2))
items = [1]
operator.iadd(items, [2, 3])
operator.setitem(items, 0, 9)
operator.delitem(items, 1)
print(items, operator.neg(1), operator.invert(1), operator.not_([]), operator.abs(-1), operator.contains(items, 9), operator.index(True))
ship = SimpleNamespace(name="a", at=SimpleNamespace(x=1))
print(operator.itemgetter(1)("abc"), operator.itemgetter(2, 0)("abc"), operator.attrgetter("at.x", "name")(ship), operator.itemgetter("k"))
print(operator.methodcaller("split", ",", maxsplit=1)("a,b,c"), ship, ship == SimpleNamespace(**vars(ship)))
