def note(x):
    print(x, end=" ")
    return x


table = {}
table[note("key")] = note("value")
{note(1): note(2), note(3): note(4)}
note(print)(note("a"), *note([]), end=note("\n"))
note([0, 1])[note(0)] += note(5)
note(1) < note(2) < note(0) < note(9)
note(1) + note(2) * note(3) ** note(1)
note("yes") if note(0) else note("no")
{note("k"): note("v") for _ in note([1])}
print()
