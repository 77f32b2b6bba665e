ticks = 0


class Enemy:
    def __init__(self, name):
        self.name = name
        self.x = 0

    def fire(self):
        print(ticks, self.name, "fires")


def done():
    print(ticks, "done", enemies[0].x, slide.running, enemies[1].x)


enemies = [Enemy(name) for name in "abcdef"]
for enemy in enemies:
    clock.schedule(enemy.fire, 0.04)
clock.schedule_interval(enemy.fire, 0.1)
del enemy
clock.schedule_unique(enemies[1].fire, 0.06)
slide = animate(enemies[0], duration=0.2, x=10, on_finished=done)
replaced = animate(enemies[1], x=100)

TWEENS = "linear accelerate decelerate accel_decel in_elastic out_elastic in_out_elastic bounce_end bounce_start bounce_start_end"
dots = [Enemy(name) for name in TWEENS.split()]
for dot in dots:
    animate(dot, dot.name, 0.3, x=1000)


def update():
    global ticks
    ticks += 1
    if ticks == 3:
        animate(enemies[1], "accelerate", 0.05, x=-1)
        print(replaced.running)
    if ticks == 14:
        enemies.pop()  # nothing else holds it, so its timer stops
    if ticks % 4 == 0:
        print([round(dot.x, 6) for dot in dots])
