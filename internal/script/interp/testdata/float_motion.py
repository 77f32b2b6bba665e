x, speed = 0.0, 0.3
for tick in range(200):
    speed = speed * 0.98 + 0.05
    x = (x + speed) % 100
    if tick % 25 == 0:
        print(x, round(x, 3), int(x), x // 8, f"{speed:6.2f}")
