def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


a, b = 6, 4
for sign in "+-*/%":
    print(f"{a} {sign} {b} =", eval(f"{a} {sign} {b}"), eval(" a" + sign + "b\n"))


def inside(a):
    c = 1
    return eval("a + b + c"), [eval("a * c") for c in (2, 3)], eval("c"), eval("[a for a in range(2)]")


adder = eval("lambda x: x + b")
b = 100
print(inside(10), adder(1), eval("x + y", {"x": 1, "y": 2}, {"y": 5}), eval(b"1, 2"), eval("eval('a')"), [eval("n") for n in range(2)])
attempt(lambda: eval("a", {}))
attempt(lambda: eval("1 / 0"))
attempt(lambda: eval("a = 1"))
attempt(lambda: eval(5))
for builtins in {}, None, {"abs": str}:
    attempt(lambda: eval("abs(-n)", {"__builtins__": builtins, "n": 2}))
