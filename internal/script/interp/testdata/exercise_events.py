class Events:
    def __init__(self):
        self.handlers = {}

    def on(self, name):
        def register(handler):
            self.handlers.setdefault(name, []).append(handler)
            return handler

        return register

    def emit(self, name, /, *args, **details):
        return [handler(*args, **details) for handler in self.handlers.get(name, ())]


events = Events()


@events.on("hit")
@events.on("fall")
def hurt(amount=1, *, name="someone"):
    return f"{name} loses {amount}"


events.on("hit")(print)
print(events.emit("hit", 3), events.emit("fall", name="Ann"), events.emit("win"))
events.handlers["hit"].remove(hurt)
print(events.handlers["hit"])
