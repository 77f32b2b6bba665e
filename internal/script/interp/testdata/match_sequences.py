def command(words):
    match words:
        case []:
            return "empty"
        case ["go", ("north" | "south") as way]:
            return "going " + way
        case ["drop", *things] if things:
            return things
        case [[x, y], *_, last]:
            return x, y, last
        case (first, *_):
            return "starts with", first
        case _:
            return "no sequence"


for words in ([], ("go", "north"), ["go", "up"], ("drop", 1, 2), ["drop"], [(1, 2), 3, 4], range(3), "go", {1}, iter([]), {}):
    print(command(words))
