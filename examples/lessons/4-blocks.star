# Lesson 4: falling blocks. Fill a row to clear it, and keep the pile low.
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

def setup():
    game.field = grid(COLUMNS, ROWS)  # only the blocks that have landed
    game.score = 0
    game.lines = 0
    game.level = 1
    game.slide_timer = 0
    game.next = choice(SHAPES)
    new_piece()

def new_piece():
    game.shape = game.next
    game.next = choice(SHAPES)
    game.x = (COLUMNS - game.shape.width) // 2
    game.y = 0
    game.fall_timer = 0
    # IF the new piece has no room THEN the game is over
    if not game.field.fits(game.shape, game.x, game.y):
        sound("lose")
        lose()

def on_key(key):
    if key == "left":
        slide(-1, 12)
    if key == "right":
        slide(1, 12)
    if key == "up":
        turn()
    if key == "space":
        while move(game.shape, 0, 1):
            game.score += 2
        land()

def update():
    # IF Left or Right is still held AND the wait is over THEN slide again
    game.slide_timer = max(game.slide_timer - 1, 0)
    if held("left") and game.slide_timer == 0:
        slide(-1, 3)
    if held("right") and game.slide_timer == 0:
        slide(1, 3)

    # IF it is time to fall THEN move down, or land if there is no room
    game.fall_timer += 1
    if game.fall_timer >= fall_ticks():
        game.fall_timer = 0
        if not move(game.shape, 0, 1):
            land()

# The ticks between two falls: few while Down is held, and fewer on each level.
def fall_ticks():
    if held("down"):
        return 3
    return max(44 - 4 * game.level, 4)

# Move the piece if there is room. Return True if it moved.
def move(shape, across, down):
    if not game.field.fits(shape, game.x + across, game.y + down):
        return False
    game.shape = shape
    game.x += across
    game.y += down
    return True

# Move one column, and set how many ticks a held key waits to repeat it.
def slide(across, wait):
    move(game.shape, across, 0)
    game.slide_timer = wait

# Turn on the spot. IF there is no room THEN try a little to each side.
def turn():
    for across in [0, -1, 1, -2, 2]:
        if move(game.shape.turned(), across, 0):
            sound("click")
            return

def land():
    game.field.stamp(game.shape, game.x, game.y)
    sound("land")
    clear_rows()
    new_piece()

def clear_rows():
    cleared = 0
    for y in range(ROWS):
        # IF the row has no empty cell THEN remove it
        if 0 not in game.field.row(y):
            game.field.remove_row(y)
            cleared += 1
            sound("clear")
    game.score += POINTS[cleared] * game.level
    game.lines += cleared
    game.level = 1 + game.lines // 10

def draw():
    rect(18, 18, COLUMNS * CELL + 2, ROWS * CELL + 2, "#232a4d")
    tiles(game.field, 20, 20, CELL, COLORS, gap=2)
    tiles(game.shape, 20 + game.x * CELL, 20 + game.y * CELL, CELL, COLORS, gap=2)
    text("Next", 290, 20)
    tiles(game.next, 290, 60, CELL, COLORS, gap=2)
    text("Score " + str(game.score), 290, 160, "gold")
    text("Lines " + str(game.lines), 290, 200)
    text("Level " + str(game.level), 290, 240)
    text("Left, Right: move\nUp: turn\nDown: hurry\nSpace: drop", 290, 420, "silver", size=16)

# Exercises
# 1. Go up a level every three lines, and play music("calm") from the start.
# 2. Add an eighth shape, with a letter and a colour of its own.
# 3. IF 20 lines are cleared THEN win().
# 4. Draw a grey shadow where the piece would land.
# 5. Deal from a bag: shuffle all seven shapes, use them up, and shuffle again.
# 6. IF C is pressed THEN put the piece aside, or swap it with the one put aside.
