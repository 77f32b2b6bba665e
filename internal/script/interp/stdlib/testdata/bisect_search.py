from bisect import bisect, bisect_left, insort, insort_left


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


marks = [60, 70, 70, 90]
print([(bisect_left(marks, x), bisect(marks, x)) for x in (0, 70, 75, 99)], bisect(marks, 99, 0, 2), bisect(["a", "bb"], 1, key=len))
insort(marks, 70.0)
insort_left(marks, 60.0)
print(marks)
show(lambda: bisect(marks, 1, -1), lambda: bisect(marks, "a"))
