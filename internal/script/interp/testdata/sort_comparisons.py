class Card:
    def __init__(self, rank):
        self.rank = rank

    def __lt__(self, other):
        print(self.rank, "<", other.rank, end="; ")
        return self.rank < other.rank


for ranks in ([1, 2, 3], [3, 2, 1], [2, 5, 1, 4, 3, 2], [4, 3, 3, 9]):
    print([card.rank for card in sorted(map(Card, ranks))])
    print([card.rank for card in sorted(map(Card, ranks), reverse=True)])
print(min(Card(2), Card(1)).rank, max(Card(2), Card(1)).rank)
print(sorted([3, float("nan"), 1, 2]), sorted([{1, 2}, {3}, {1}]))
