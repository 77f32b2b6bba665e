snake, direction, food = [(2, 0), (1, 0), (0, 0)], (1, 0), {(4, 0), (4, 2)}
turns = {2: (0, 1), 4: (-1, 0), 5: (0, -1), 6: (1, 0)}
for tick in range(10):
    direction = turns.get(tick, direction)
    head = tuple(a + b for a, b in zip(snake[0], direction))
    if head in snake[:-1]:
        print("crash at", head, "on tick", tick)
        break
    snake.insert(0, head)
    if head not in food:
        snake.pop()
    print(snake)
else:
    print("survived")
