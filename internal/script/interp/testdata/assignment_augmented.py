class Ship:
    fuel = 10
    cargo = []


ship, grid = Ship(), [[1, 2], [3, 4]]
ship.fuel -= 3
ship.cargo += ["ore"]
grid[1][0] **= 3
grid[0][:] *= 2
print(ship.fuel, Ship.fuel, Ship.cargo, vars(ship), grid)
n = 100
n //= 7; n %= 9; n <<= 4; n |= 3; n ^= 9; n &= 127; n >>= 1; n /= 2
print(n)
del grid[0][0], ship.fuel, n
print(grid, ship.fuel)
