def draw():
    rect(0, 0, 20, 20)
