def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


seen = {3, 1, 2}
seen.add(2)
seen.add(0)
seen.discard(7)
seen.remove(1)
print(seen, len(seen), 2 in seen, 2.0 in seen, set(), set([5, 4, 4]), {x % 4 for x in range(9, 0, -1)}, sorted(set("hello")))
print(seen.pop(), seen.copy(), list(seen), {1, 1.0, True}, {*range(20, 0, -1)})
seen.clear()
attempt(lambda: seen.pop())
attempt(lambda: seen.remove("x"))
attempt(lambda: seen.add([]))
attempt(lambda: [] in seen)
attempt(lambda: {[1]})
attempt(lambda: seen[0])
attempt(lambda: seen + seen)
attempt(lambda: seen | [1])
attempt(lambda: set(3))
attempt(lambda: hash(seen))
attempt(lambda: reversed(seen))
