def outer():
    x = "outer"

    def middle():
        def inner():
            nonlocal x
            x += "!"
            return x

        return inner

    class Holder:
        x = "class"

        def get(self):
            return x

    def fact(n):
        return 1 if n < 2 else n * fact(n - 1)

    return middle()(), Holder().get(), Holder.x, fact(20), (lambda a: lambda b: lambda c: a + b + c)(1)(2)(3)


print(outer())
