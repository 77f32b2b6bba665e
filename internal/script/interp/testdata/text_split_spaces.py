for s in ("  one two\t\nthree  ", "", "   ", "a\xa0b\u2003c\x1cd", "word"):
    print(s.split(), s.split(None, 1), s.rsplit(None, 1), s.split(maxsplit=0), s.rsplit(maxsplit=0), s.rsplit())
