class Positive:
    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, instance, owner):
        return self.name if instance is None else instance.__dict__[self.name]

    def __set__(self, instance, value):
        if value <= 0:
            raise ValueError(self.name + " must be positive")
        instance.__dict__[self.name] = value


class Lazy:
    def __get__(self, instance, owner):
        print("computing")
        instance.area = instance.width**2
        return instance.area


class Tile:
    width = Positive()
    area = Lazy()


tile = Tile()
tile.width = 3
try:
    tile.width = 0
except Exception as error:
    print(type(error).__name__, error)
print(Tile.width, tile.area, tile.area, vars(tile))
