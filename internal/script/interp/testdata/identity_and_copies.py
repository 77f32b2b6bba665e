a = [[1], [2]]
alias, shallow, deep = a, a[:], [row[:] for row in a]
a[0].append(9)
a.append([3])
print(alias, shallow, deep, alias is a, shallow is a, shallow[0] is a[0], [] is [], [] == [])
def fresh():
    return [1, 2], {"a": []}, {1}


for part in fresh():
    part.clear()
print(id(a) == id(alias), id(a) == id(shallow), id("ab") == id("ab"), id(1) == id(1.0), id(fresh) == id(fresh))
print(fresh(), None is None, ..., NotImplemented, type(...))
