class Managed:
    def __init__(self, generator):
        self.generator = generator

    def __enter__(self):
        return next(self.generator)

    def __exit__(self, kind, error, traceback):
        try:
            self.generator.throw(error) if error else next(self.generator)
        except StopIteration:
            return True


def paused():
    try:
        yield "paused"
    except ValueError as error:
        print("ignored", error)
    print("resumed")


def frames():
    with Managed(paused()) as state:
        yield state
        int("x")
    yield "after"


print(list(frames()))
