def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print(chr(65), chr(233), chr(0x1F600), repr(chr(0)), ord("A"), ord("é"), ord("😀"), ord(b"\xff"), len(chr(0x10FFFF)))
attempt(lambda: chr(-1))
attempt(lambda: chr(0x110000))
attempt(lambda: chr(2**40))
attempt(lambda: chr("a"))
attempt(lambda: ord(""))
attempt(lambda: ord("ab"))
attempt(lambda: ord(1))
