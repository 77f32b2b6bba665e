for step in (None, 2, 3, -1, -2, 50):
    for start in (None, 0, 1, 4, -2):
        for stop in (None, 0, 3, 7, -1):
            a = list(range(9))
            del a[start:stop:step]
            print(*a, sep="", end=" ")
        print()
