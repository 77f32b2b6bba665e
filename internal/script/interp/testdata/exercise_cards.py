deck = [rank + suit for suit in "♠♥" for rank in "23456789TJQKA"]
for _ in range(3):
    deck[::2], deck[1::2] = deck[13:], deck[:13]
hands = [deck[i:15:3] for i in range(3)]
del deck[:15]
for hand in hands:
    hand.sort(key=lambda card: ("23456789TJQKA".index(card[0]), card[1]), reverse=True)
    ranks = [card[0] for card in hand]
    print(*hand, sorted(map(ranks.count, set(ranks))))
print(len(deck), deck[-1])
