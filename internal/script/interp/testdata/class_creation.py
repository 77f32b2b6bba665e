def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Plugin:
    registry = []

    def __init_subclass__(cls, tag="none", **rest):
        super().__init_subclass__(**rest)
        cls.registry.append((cls.__name__, tag))


class Sound(Plugin, tag="audio"):
    pass


class Single:
    instance = None

    def __new__(cls, *args):
        cls.instance = cls.instance or super().__new__(cls)
        return cls.instance

    def __init__(self, n):
        self.n = n


Made = type("Made", (Plugin,), {"hello": lambda self: "hi"})
print(Plugin.registry, Made().hello(), Single(1) is Single(2), Single.instance.n)
class Returns:
    def __init__(self):
        return 1


attempt(lambda: Returns())
