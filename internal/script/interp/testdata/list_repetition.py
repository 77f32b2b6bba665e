def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


row = [0] * 3
shared = [row] * 2
separate = [[0] * 3 for _ in range(2)]
shared[0][0] = separate[0][0] = 1
print(shared, separate, 2 * [1, 2], [1] * -1, [] * 10**15, [7] * True)
alias = row
row *= 2
row += "ab"
row += row
print(alias, alias is row)
row = row + [1]
print(alias is row)
row *= 0
print(row)
attempt(lambda: [1] * 10**30)
