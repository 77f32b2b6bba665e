class Counter:
    def __init__(self, side):
        self.name, self.count = side, 0
