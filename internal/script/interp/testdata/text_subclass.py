class Name(str):
    def shout(self):
        return self.upper() + "!"


n = Name("ann")
print(n, repr(n), n.shout(), len(n), n[0], n + "e", "x" + n, n == "ann", {n: 1}["ann"], f"{n:>5}", "-".join([n, n]), type(n.strip()).__name__)
print("banner".find(n), n in "banner", int(Name("12")), Name("%s!") % n, Name(5) * 2, list(n))
