class Step:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name, 1

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, error, traceback is None)
        return self.swallow


with Step("a") as a, Step("b") as (name, number):
    print(a, name, number)
with (Step("outer", True), Step("inner")):
    raise KeyError("k")
def leave():
    for i in range(3):
        with Step(i):
            if i == 0:
                continue
            return i


print(leave())
