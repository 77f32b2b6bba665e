for s in ("", "a", "it's", 'say "x"', "'\"", "\\\n\t\r", "\0\x1b\x7f", "é\xa0\xad", "\u200b\u2028漢", "😀\U000e0001"):
    print(repr(s), ascii(s), [s])
