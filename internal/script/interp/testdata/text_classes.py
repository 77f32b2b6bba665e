for s in ("", "abc", "ABC", "Abc Def", "aB", "a1", "123", "²", "½", "三", "٣", " \t", "é", "_x", "1x", "a\n", "-1", "ǅa"):
    tests = (s.isalpha, s.isalnum, s.isdigit, s.isdecimal, s.isnumeric, s.isspace, s.islower, s.isupper, s.istitle)
    print(repr(s), [int(test()) for test in tests], s.isidentifier(), s.isprintable(), s.isascii())
