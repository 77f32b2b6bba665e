def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


print("ell" in "hello", "" in "", "x" not in "abc", "é" in "café", "abcd" in "abc")
attempt(lambda: 1 in "123")
attempt(lambda: None in "abc")
