def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


with open("endings.txt", "rb") as file:
    print(file, file.read(2), file.readline(), file.tell(), file.seek(-3, 2), file.read(), file.read(), file.seek(1), file.seek(2, 1), list(file))
    print(file.seek(99), file.read(), file.mode)
    show(lambda: file.seek(-1), lambda: file.write(b""))
show(file.read)
