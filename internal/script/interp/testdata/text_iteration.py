letters = iter("aé😀")
print(next(letters), list(letters), next(letters, "end"), list(reversed("aé😀")), list(enumerate("hi")), type(iter("a")).__name__)
first, *rest = "xyz"
print(first, rest, type(iter("é")).__name__)
