def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for s in ("a,b,,c", ",", "", "é,,ż,"):
    print(s.split(","), s.split(",", 1), s.rsplit(",", 1), s.split(",,"), s.rsplit(",,"), s.split(sep=",", maxsplit=0))
print("aaa".split("aa"), "aaa".rsplit("aa"))
attempt(lambda: "a".split(""))
attempt(lambda: "a".split(1))
