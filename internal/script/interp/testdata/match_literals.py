class Keys:
    UP = "w"


def name(value):
    match value:
        case None:
            return "nothing"
        case True:
            return "true"
        case 0 | 1 | -1.5:
            return "small"
        case Keys.UP | "up" as key:
            return "up by " + key
        case int(n) if n > 100:
            return "big"
        case str() | bytes():
            return "text"


print([name(v) for v in (None, True, False, 1, 1.0, -1.5, "w", "up", 101, 50, "x", b"", [])])
