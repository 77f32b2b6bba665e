from itertools import combinations, combinations_with_replacement, permutations, product


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for pool in "", "a", "abcd":
    for r in 0, 1, 2, 3, 5:
        for f in permutations, combinations, combinations_with_replacement:
            print(["".join(items) for items in f(pool, r)])
print(list(product()), list(product("ab", [])), list(product("ab", range(2), "xy")), list(product((0, 1), repeat=3)), list(permutations(range(3))))
show(lambda: combinations("a", -1), lambda: product("a", repeat=-1), lambda: product(3), lambda: len(list(permutations(range(6)))))
