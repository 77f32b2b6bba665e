for s in ("a\nb\r\nc\rd", "a\n", "\n\n", "", "a\vb\fc\x1cd\x85e\u2028f\x1fg"):
    print(s.splitlines(), s.splitlines(keepends=True))
