bullets = [1, 2, 2, 3, 4, 4]
for bullet in bullets:
    if bullet % 2 == 0:
        bullets.remove(bullet)
print(bullets)
cells = [1]
for cell in cells:
    if cell < 20:
        cells.append(cell * 2)
print(cells)
for cell in reversed(cells):
    print(cell)
    del cells[-2:]
for index, cell in enumerate(cells):
    cells.clear()
    print(index, cell)
