class Inventory:
    def __init__(self, **items):
        self.items = items

    def __iadd__(self, name):
        self.items[name] = self.items.get(name, 0) + 1
        return self

    def __isub__(self, name):
        self.items[name] -= 1
        if not self.items[name]:
            del self.items[name]
        return self

    def __str__(self):
        return ", ".join(f"{count} {name}{'s' * (count != 1)}" for name, count in self.items.items()) or "nothing"


bag = Inventory(key=1)
bag += "gem"
bag += "gem"
print(bag)
try:
    bag -= "key"
except Exception as error:
    print(type(error).__name__, error)
try:
    bag -= "key"
except Exception as error:
    print(type(error).__name__, error)
print(bag, Inventory())
