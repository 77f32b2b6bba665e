WIDTH, HEIGHT = 40, 30
START = [[(x * 7 + y * 13) % 5 == 0 for x in range(WIDTH)] for y in range(HEIGHT)]


def neighbours(cells, x, y):
    n = 0
    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if (dx or dy) and cells[(y + dy) % HEIGHT][(x + dx) % WIDTH]:
                n += 1
    return n


def life(cells):
    return [[neighbours(cells, x, y) in (2, 3) for x in range(WIDTH)] for y in range(HEIGHT)]


def flood(cells):
    seen, queue = {(1, 0)}, [(1, 0)]
    while queue:
        x, y = queue.pop(0)
        for place in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            nx, ny = place
            if 0 <= nx < WIDTH and 0 <= ny < HEIGHT and not cells[ny][nx] and place not in seen:
                seen.add(place)
                queue.append(place)
    return len(seen)


def run():
    life(life(START))
    flood(START)
