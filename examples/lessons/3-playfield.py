# Lesson 3: a playfield as a 2D array.
#
# A T falls down a field of cells. Left and Right move it, Up turns it, and
# Down hurries it. When it lands it stays there, and a new T starts.
#
# The field is a grid of numbers: 0 is an empty cell, and 1 is a block.
# field[x, y] is the cell in column x and row y. Both count from 0.

TITLE = "Playfield"
WIDTH, HEIGHT = 640, 480
COLUMNS, ROWS = 9, 14
CELL = 30  # the size of a cell, in pixels
FALL_TICKS = 30  # between one fall and the next

T = grid([
    [0, 0, 0],
    [1, 1, 1],
    [0, 1, 0],
])

field = grid(COLUMNS, ROWS)
# x and y are the column and row of the shape's top left corner.
piece = obj(shape=T, x=3, y=0, timer=0)

def setup() -> None:
    new_piece()

def new_piece() -> None:
    piece.shape = T
    piece.x = 3
    piece.y = 0
    piece.timer = 0
    if fits(piece.shape, piece.x, piece.y):
        stamp()
    else:
        lose()

def on_key(key: str) -> None:
    if key == "left":
        move(piece.shape, piece.x - 1, piece.y)
    if key == "right":
        move(piece.shape, piece.x + 1, piece.y)
    if key == "up":
        move(turned(piece.shape), piece.x, piece.y)

def update() -> None:
    piece.timer += 1
    if held("down"):
        piece.timer += 9

    # IF it is time to fall THEN move down one row
    if piece.timer >= FALL_TICKS:
        piece.timer = 0
        fell = move(piece.shape, piece.x, piece.y + 1)

        # IF it could not fall THEN leave it there, and start a new T
        if not fell:
            sound("land")
            new_piece()

# Try to give the T a new shape and place. Return True if there was room.
def move(shape: grid, x: int, y: int) -> bool:
    erase()  # first, or the T would be in its own way
    room = fits(shape, x, y)
    if room:
        piece.shape = shape
        piece.x = x
        piece.y = y
    stamp()
    return room

# FOR each block of the shape: write 1 in the cell under it
def stamp() -> None:
    for row in range(piece.shape.height):
        for column in range(piece.shape.width):
            if piece.shape[column, row] == 1:
                field[piece.x + column, piece.y + row] = 1

# FOR each block of the shape: write 0 in the cell under it
def erase() -> None:
    for row in range(piece.shape.height):
        for column in range(piece.shape.width):
            if piece.shape[column, row] == 1:
                field[piece.x + column, piece.y + row] = 0

# A shape fits IF each of its blocks is inside the field AND on an empty cell
def fits(shape: grid, x: int, y: int) -> bool:
    for row in range(shape.height):
        for column in range(shape.width):
            if shape[column, row] == 1:
                if not field.inside(x + column, y + row):
                    return False
                if field[x + column, y + row] != 0:
                    return False
    return True

# A quarter turn clockwise: the top row becomes the right-hand column.
def turned(shape: grid) -> grid:
    result = grid(shape.height, shape.width)
    last = shape.height - 1
    for row in range(shape.height):
        for column in range(shape.width):
            result[last - row, column] = shape[column, row]
    return result

# draw knows nothing about the T. It only shows what is in the field.
def draw() -> None:
    for row in range(ROWS):
        for column in range(COLUMNS):
            draw_cell(column, row)
    text("Left, Right: move    Up: turn    Down: hurry", WIDTH / 2, 452, "silver", size=16, align="center")

# Each cell is drawn twice: as a square on the left, and as its number on the right.
def draw_cell(column: int, row: int) -> None:
    number = field[column, row]
    x = 30 + column * CELL
    y = 20 + row * CELL
    if number == 0:
        rect(x, y, CELL - 2, CELL - 2, "#232a4d")
        text(number, x + 320, y + 2, "slategray")
    else:
        rect(x, y, CELL - 2, CELL - 2, "violet")
        text(number, x + 320, y + 2, "violet")

# Exercises
#
# 1. Change the T into an L.
# 2. Put a # in front of erase() in move. The T no longer falls. Why not?
# 3. IF Z is pressed THEN turn the other way. Three turns one way make one turn
#    the other way.
# 4. IF Space is pressed THEN drop the T as far as it goes. Use a while loop.
# 5. Stamp a T that has landed as 2, and draw those cells in another colour.
# 6. IF a row is full when a T lands THEN empty it. Then make the rows above it
#    move down.
