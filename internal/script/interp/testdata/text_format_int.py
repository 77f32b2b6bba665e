def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for n in (0, 42, -1234567, 2**70):
    print([format(n, spec) for spec in ("d", "5", "<5", "^+7", "05", " d", "*=9", ",", "_", "012,", "08,", "#x", "#012_b", "#X", "o", "n", ".1f", "e", "%")])
print(format(65, "c"), format(233, ">3c"))
for spec in ("s", ".2", ",x", ",_", "_n", "+c", "#c", "z", "c", "9" * 30):
    attempt(lambda: format(-1, spec))
