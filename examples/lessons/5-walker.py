# Lesson 5: a walker on a collision matrix.
#
# Left and Right walk, and Space jumps. Collect the rings, and reach the flag.
# Do not fall down a hole.

TITLE = "Walker"
WIDTH, HEIGHT = 640, 384
BACKGROUND = "#4a90d9"
CELL = 32  # the size of a cell, in pixels
WALK_SPEED = 3
JUMP_SPEED = 10
GRAVITY = 0.5  # added to the falling speed on each tick

# Each letter is one cell: = grass, # dirt, B brick, o ring, F flag.
level = grid([
    "................................................................",
    "................................................................",
    "................................................................",
    "................................................................",
    "................................................................",
    ".............................oo..............ooo..........o.....",
    "...........ooo...............................BBB........o.......",
    "...........BBB.oo.......ooo..............o..............B.......",
    ".......................======...........BBB............BB.......",
    "....ooo..B.........oo..######.....ooo.................BBBB...F..",
    "===============..======######...=======...........==============",
    "###############..############...#######...........##############",
])
SOLID = ["=", "#", "B"]
LOOKS = {"=": "grass", "#": "dirt", "B": "brick", "o": "ring", "F": "flag"}

score = 0
# x and y are its top left corner. vx and vy are its speed across and down.
walker = obj(x=64, y=288, w=20, h=32, vx=0, vy=0, facing_left=False)

def setup() -> None:
    music("calm")

def on_key(key: str) -> None:
    # IF Space is pressed AND the walker is on the ground THEN start going up
    if key == "space" and on_ground():
        walker.vy = -JUMP_SPEED
        sound("jump")

def update() -> None:
    steer()
    move_across()
    move_up_or_down()
    touch_cell()

    # IF the walker has fallen below the level THEN lose
    if walker.y > level.height * CELL:
        sound("lose")
        lose()

# Is this pixel in a solid cell? Dividing by CELL turns pixels into cells.
def solid(x: int, y: int) -> bool:
    column = x // CELL
    row = y // CELL
    if column < 0 or column >= level.width:
        return True  # each end of the level is a wall
    return level.get(column, row) in SOLID

# Would the walker be in a wall at x, y? Look at its four corners.
def blocked(x: int, y: int) -> bool:
    right = x + walker.w - 1
    bottom = y + walker.h - 1
    return solid(x, y) or solid(right, y) or solid(x, bottom) or solid(right, bottom)

def on_ground() -> bool:
    return blocked(walker.x, walker.y + 1)

def steer() -> None:
    walker.vx = 0
    if held("left"):
        walker.vx = -WALK_SPEED
        walker.facing_left = True
    if held("right"):
        walker.vx = WALK_SPEED
        walker.facing_left = False

# The walker moves one pixel at a time, so it stops right against a wall.
def move_across() -> None:
    step = sign(walker.vx)  # -1 is left, and 1 is right
    for _ in range(abs(round(walker.vx))):
        if not blocked(walker.x + step, walker.y):
            walker.x += step

def move_up_or_down() -> None:
    # IF the walker is in the air THEN gravity pulls it
    if not on_ground():
        walker.vy += GRAVITY

    step = sign(walker.vy)  # -1 is up, and 1 is down
    for _ in range(abs(round(walker.vy))):
        # IF a floor or a ceiling is in the way THEN stop
        if blocked(walker.x, walker.y + step):
            walker.vy = 0
        else:
            walker.y += step

# Look at the cell that the middle of the walker is in.
def touch_cell() -> None:
    global score
    column = (walker.x + walker.w // 2) // CELL
    row = (walker.y + walker.h // 2) // CELL
    cell = level.get(column, row)

    # IF it holds a ring THEN empty it, and score
    if cell == "o":
        level[column, row] = 0
        score += 1
        sound("coin")

    # IF it holds the flag THEN win
    if cell == "F":
        sound("win")
        win()

def draw() -> None:
    # Keep the walker in the middle, but show nothing past the ends of the level.
    left = clamp(walker.x - WIDTH / 2, 0, level.width * CELL - WIDTH)

    camera(left / 3, 0)  # far things slide by slowly
    for i in range(6):
        image("cloud", 60 + i * 200, 50 + i % 2 * 40, scale=2)

    camera(left, 0)
    text("Arrows walk. Space jumps.", 48, 156, size=16)
    tiles(level, 0, 0, CELL, LOOKS)  # the ring's picture spins by itself
    draw_walker()

    camera(0, 0)  # the score stays still
    text(f"Rings {score}", 16, 12)

def draw_walker() -> None:
    if not on_ground():
        picture = "jumper"
    elif walker.vx != 0:
        picture = "walker"
    else:
        picture = "player"

    # The picture is 12 pixels wider than the walker's body.
    image(picture, walker.x - 6, walker.y, flip=walker.facing_left)

# Exercises
#
# 1. Change the level: add rings, a wall and a hole. Restart to see them.
# 2. Walk on the Moon: make gravity weaker.
# 3. Let the flag win only when the walker has ten rings or more.
# 4. Add spikes, written ^ and drawn as "spikes". IF the walker touches them
#    THEN lose.
# 5. Allow one more jump in the air. What new state do you need, and when does
#    it go back to the start?
# 6. Add a "slime" that walks along and turns round at walls. Touching it loses.
