def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


def evaluate(text):
    operations = {"+": lambda a, b: a + b, "-": lambda a, b: a - b, "*": lambda a, b: a * b, "/": lambda a, b: a / b}
    stack = []
    for token in text.split():
        if token in operations:
            right, left = stack.pop(), stack.pop()
            stack.append(operations[token](left, right))
        else:
            stack.append(int(token))
    [result] = stack
    return result


for text in ("1 2 + 4 *", "7 2 /", "1 0 /", "1 +", "1 2", "", "1 x"):
    attempt(lambda: evaluate(text))
