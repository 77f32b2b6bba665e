class Bag(set):
    def __init__(self, name, items=()):
        super().__init__(items)
        self.name = name


class Key(frozenset):
    pass


bag = Bag("loot", [2, 1])
bag |= {3}
print(bag, Bag("empty"), bag.name, type(bag | {1}), {1} < bag, Key([1]), {Key([1]): 2}[frozenset([1])], set(bag), len(bag))
