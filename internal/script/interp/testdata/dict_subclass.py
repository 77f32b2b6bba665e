class Tally(dict):
    def __missing__(self, key):
        return 0

    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


tally = Tally(Z=1)
for letter in "hello":
    tally[letter] += 1
tally.update(Q=2)
tally |= {"R": 3}
print(tally, tally["x"], tally.get("x"), "x" in tally, type(tally).__name__, type(tally | {}), type(tally.copy()), dict(tally), {**tally})
print(Tally.fromkeys("AB", 1), type(Tally.fromkeys("")).__name__, tally == dict(tally), list(reversed(tally)))
