def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Hand(list):
    def __init__(self, owner, *cards):
        super().__init__(cards)
        self.owner = owner

    def append(self, card):
        print(self.owner, "takes", card)
        super().append(card)

    def __getitem__(self, index):
        return ("card", super().__getitem__(index))


hand = Hand("Ann", 3, 1)
hand.append(2)
hand += [9]
hand.sort()
print(hand, hand[0], len(hand), list(hand), type(hand).__name__, isinstance(hand, list))
print(type(hand + [1]), [0] + hand, hand * 2, hand == [1, 2, 3, 9], [1] < hand, type(hand.copy()), sum(hand), [*reversed(hand)])
list.__init__(hand, "ab")
print(hand, hand.owner)
attempt(lambda: hash(hand))
