def shift(text, by):
    out = ""
    for c in text:
        base = ord("A") if c.isupper() else ord("a")
        out += chr((ord(c) - base + by) % 26 + base) if c.isalpha() else c
    return out


secret = shift("Hello, World 42!", 13)
print(secret, shift(secret, -13), secret[::-1].swapcase())
