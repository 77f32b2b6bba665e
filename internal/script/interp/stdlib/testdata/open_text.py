def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


with open("words.txt", encoding="utf-8") as file:
    print(file, file.closed, repr(file.readline()), repr(file.read(3)), file.tell(), file.readlines(), repr(file.read()))
    print(file.seek(0), repr(file.readline(2)), [line.strip() for line in file], file.seek(0, 2), file.readable(), file.writable())
print(file.closed, file.name, file.mode, open("empty.txt").readlines(), open("words.txt").readlines(7), next(open("./levels/../words.txt")))
print(sum(1 for _ in open("long.txt")), len(open("long.txt").read()))
show(file.read, lambda: list(file), lambda: open("words.txt").write("x"), lambda: open("words.txt").seek(1, 1), lambda: open("words.txt").read("1"))
