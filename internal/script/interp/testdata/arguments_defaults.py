def collect(item, into=[]):
    into.append(item)
    return into


print(collect(1), collect(2), collect(3, []))
size = 1
def grow(by=size * 2, *, log=print("evaluated once")):
    return by + size


size = 10
print(grow(), grow(), grow.__name__, grow.__doc__)
