def handle(event):
    match event:
        case {"type": "click", "at": (x, y), **rest}:
            return x, y, rest
        case {"type": "key", "key": str(key)}:
            return key
        case {1: _}:
            return "one"
        case {}:
            return "other mapping"
    return "none"


for event in ({"type": "click", "at": [1, 2], "b": 3}, {"type": "key", "key": "a", "x": 0}, {"type": "key", "key": 1}, {1.0: None}, []):
    print(handle(event))
