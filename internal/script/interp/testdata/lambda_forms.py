compose = lambda *fs: lambda x: x if not fs else fs[0](compose(*fs[1:])(x))
print(compose(str, abs, lambda x, by=3: x - by)(1), (lambda: None)(), (lambda: 0).__name__, list((lambda: (yield 1))()))
actions = {"double": lambda x: x * 2, "sign": lambda x: -1 if x < 0 else 1 if x else 0}
print({name: [*map(action, (-2, 0, 2))] for name, action in actions.items()})
