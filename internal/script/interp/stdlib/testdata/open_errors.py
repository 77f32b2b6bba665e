def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for mode in "z", "rr", "rw", "rbt", "", "b", 3:
    show(lambda: open("words.txt", mode))
show(lambda: open("nope.txt"), lambda: open("levels"), lambda: open(None), lambda: open("nope.txt", "r+"))
show(lambda: open("words.txt", "rb", encoding="utf-8"), lambda: open("words.txt", newline="x"), lambda: open("words.txt", encoding=8))
try:
    open("saves/best.txt")
except OSError as e:
    print(e.errno, e.strerror, e.filename, e.args)
