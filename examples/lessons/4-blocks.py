# Lesson 4: falling blocks. Fill a row to clear it, and keep the pile low.
import random

TITLE = "Falling blocks"
WIDTH, HEIGHT = 480, 520
COLUMNS, ROWS, CELL = 10, 20, 24
POINTS = [0, 100, 300, 500, 800]  # for 0, 1, 2, 3 or 4 rows at once
COLORS = {"I": "cyan", "O": "gold", "T": "violet", "S": "limegreen",
          "Z": "tomato", "J": "royalblue", "L": "orange"}
SHAPES = [  # a dot is an empty cell
    grid(["....", "IIII", "....", "...."]),
    grid(["OO", "OO"]),
    grid([".T.", "TTT", "..."]),
    grid([".SS", "SS.", "..."]),
    grid(["ZZ.", ".ZZ", "..."]),
    grid(["J..", "JJJ", "..."]),
    grid(["..L", "LLL", "..."]),
]

field = grid(COLUMNS, ROWS)  # only the blocks that have landed
piece = obj(next=random.choice(SHAPES), slide_timer=0)
score, lines, level = 0, 0, 1

def setup() -> None:
    new_piece()

def new_piece() -> None:
    piece.shape = piece.next
    piece.next = random.choice(SHAPES)
    piece.x = (COLUMNS - piece.shape.width) // 2
    piece.y = 0
    piece.fall_timer = 0
    # IF the new piece has no room THEN the game is over
    if not field.fits(piece.shape, piece.x, piece.y):
        sound("lose")
        lose()

def on_key(key: str) -> None:
    global score
    if key == "left":
        slide(-1, 12)
    if key == "right":
        slide(1, 12)
    if key == "up":
        turn()
    if key == "space":
        while move(piece.shape, 0, 1):
            score += 2
        land()

def update() -> None:
    # IF Left or Right is still held AND the wait is over THEN slide again
    piece.slide_timer = max(piece.slide_timer - 1, 0)
    if held("left") and piece.slide_timer == 0:
        slide(-1, 3)
    if held("right") and piece.slide_timer == 0:
        slide(1, 3)

    # IF it is time to fall THEN move down, or land if there is no room
    piece.fall_timer += 1
    if piece.fall_timer >= fall_ticks():
        piece.fall_timer = 0
        if not move(piece.shape, 0, 1):
            land()

# The ticks between two falls: few while Down is held, and fewer on each level.
def fall_ticks() -> int:
    if held("down"):
        return 3
    return max(44 - 4 * level, 4)

# Move the piece if there is room. Return True if it moved.
def move(shape: grid, across: int, down: int) -> bool:
    if not field.fits(shape, piece.x + across, piece.y + down):
        return False
    piece.shape = shape
    piece.x += across
    piece.y += down
    return True

# Move one column, and set how many ticks a held key waits to repeat it.
def slide(across: int, wait: int) -> None:
    move(piece.shape, across, 0)
    piece.slide_timer = wait

# Turn on the spot. IF there is no room THEN try a little to each side.
def turn() -> None:
    for across in [0, -1, 1, -2, 2]:
        if move(piece.shape.turned(), across, 0):
            sound("click")
            return

def land() -> None:
    field.stamp(piece.shape, piece.x, piece.y)
    sound("land")
    clear_rows()
    new_piece()

def clear_rows() -> None:
    global score, lines, level
    cleared = 0
    for y in range(ROWS):
        # IF the row has no empty cell THEN remove it
        if 0 not in field.row(y):
            field.remove_row(y)
            cleared += 1
            sound("clear")
    score += POINTS[cleared] * level
    lines += cleared
    level = 1 + lines // 10

def draw() -> None:
    rect(18, 18, COLUMNS * CELL + 2, ROWS * CELL + 2, "#232a4d")
    tiles(field, 20, 20, CELL, COLORS, gap=2)
    tiles(piece.shape, 20 + piece.x * CELL, 20 + piece.y * CELL, CELL, COLORS, gap=2)
    text("Next", 290, 20)
    tiles(piece.next, 290, 60, CELL, COLORS, gap=2)
    text(f"Score {score}", 290, 160, "gold")
    text(f"Lines {lines}", 290, 200)
    text(f"Level {level}", 290, 240)
    text("Left, Right: move\nUp: turn\nDown: hurry\nSpace: drop", 290, 420, "silver", size=16)

# Exercises
# 1. Go up a level every three lines, and play music("calm") from the start.
# 2. Add an eighth shape, with a letter and a colour of its own.
# 3. IF 20 lines are cleared THEN win().
# 4. Draw a grey shadow where the piece would land.
# 5. Deal from a bag: shuffle all seven shapes, use them up, and shuffle again.
# 6. IF C is pressed THEN put the piece aside, or swap it with the one put aside.
