for s in ("a\tb", "\t\t", "é\tx\n\ty", "abcdefgh\ti"):
    print([s.expandtabs(size) for size in (8, 3, 1, 0, -1)], repr(s.expandtabs()))
