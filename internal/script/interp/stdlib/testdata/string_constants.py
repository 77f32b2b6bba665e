import string

for name in "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits punctuation whitespace printable".split():
    print(repr(getattr(string, name)))
print(string.capwords("  it's a  big-deal "), string.capwords("a-b c", "-"))
