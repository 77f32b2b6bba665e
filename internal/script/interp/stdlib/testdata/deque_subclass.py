from collections import deque

class Snake(deque):
    def __init__(self, cells):
        super().__init__(cells)
        self.alive = True

    def head(self):
        return self[-1]


snake = Snake([(0, 0), (0, 1)])
snake.append((1, 1))
snake += [(2, 1)]
print(snake, snake.head(), snake.alive, len(snake), isinstance(snake, deque), list(snake), type(snake.copy()), deque[int])
waiting = iter(deque("ab"))
next(waiting)
