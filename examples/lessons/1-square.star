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

# setup runs once, at the start. Whatever changes lives under game.
def setup():
    game.x = 300  # pixels from the left edge
    game.y = 220  # pixels down from the top edge
    game.color = "skyblue"

# on_key runs once for each press of a key.
def on_key(key):
    # IF Space is pressed THEN swap the colour
    if key == "space":
        if game.color == "skyblue":
            game.color = "orange"
        else:
            game.color = "skyblue"

# update runs on every tick. There are 60 ticks in a second.
def update():
    # IF Left is held AND there is room on the left THEN move left
    if held("left") and game.x > 0:
        game.x -= SPEED

    # IF Right is held AND there is room on the right THEN move right
    if held("right") and game.x + SIZE < WIDTH:
        game.x += SPEED

    # The same for Up and Down. Going up makes y smaller.
    if held("up") and game.y > 0:
        game.y -= SPEED
    if held("down") and game.y + SIZE < HEIGHT:
        game.y += SPEED

# draw paints the picture. It reads the state, and changes nothing.
def draw():
    rect(game.x, game.y, SIZE, SIZE, game.color)
    text("x = " + str(game.x) + "   y = " + str(game.y), 16, 12)
    text("Arrows move. Space changes the colour.", 16, HEIGHT - 32, "silver", size=16)

# Exercises
#
# 1. Make the square twice as big, and slower.
# 2. Play sound("beep") when the colour changes.
# 3. IF Enter is pressed THEN put the square back in the middle.
# 4. Take away the edges. A square that leaves on one side comes back on the
#    other.
# 5. Make the square move by itself, and bounce off the left and right edges.
#    You need a new state, game.step, which is SPEED or -SPEED.
