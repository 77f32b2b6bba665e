def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


words = ["b", "a", "B", "", "ab", "é", "z", "😀", "\uffff"]
print(sorted(words), max(words), "a" < "ab" <= "ab", "a" == "a", "a" != "b", "1" == 1, "a" == b"a")
attempt(lambda: "1" < 1)
