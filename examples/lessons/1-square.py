# Lesson 1: a square that moves.
#
# The arrow keys move a square. It stops at the edges of the screen.
# Space changes its colour.
#
# A line that starts with # is a comment, for people. The computer skips it.

TITLE = "Square"
WIDTH, HEIGHT = 640, 480
SIZE = 40  # of the square, in pixels
SPEED = 4  # pixels for each tick

# These variables are the game's state. This is how they start.
x = 300  # pixels from the left edge
y = 220  # pixels down from the top edge
color = "skyblue"

# on_key runs once for each press of a key.
def on_key(key: str) -> None:
    global color  # this function changes the color from the top of the file

    # IF Space is pressed THEN swap the colour
    if key == "space":
        if color == "skyblue":
            color = "orange"
        else:
            color = "skyblue"

# update runs on every tick. There are 60 ticks in a second.
def update() -> None:
    global x, y

    # IF Left is held AND there is room on the left THEN move left
    if held("left") and x > 0:
        x -= SPEED

    # IF Right is held AND there is room on the right THEN move right
    if held("right") and x + SIZE < WIDTH:
        x += SPEED

    # The same for Up and Down. Going up makes y smaller.
    if held("up") and y > 0:
        y -= SPEED
    if held("down") and y + SIZE < HEIGHT:
        y += SPEED

# draw paints the picture. It reads the state, and changes nothing.
def draw() -> None:
    rect(x, y, SIZE, SIZE, color)
    text(f"x = {x}   y = {y}", 16, 12)
    text("Arrows move. Space changes the colour.", 16, HEIGHT - 32, "silver", size=16)

# Exercises
#
# 1. Make the square twice as big, and slower.
# 2. Play sound("beep") when the colour changes.
# 3. IF Enter is pressed THEN put the square back in the middle.
# 4. Take away the edges. A square that leaves on one side comes back on the
#    other.
# 5. Make the square move by itself, and bounce off the left and right edges.
#    You need a new variable, step, which is SPEED or -SPEED.
