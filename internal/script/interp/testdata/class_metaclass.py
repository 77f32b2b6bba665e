class Counted(type):
    def __new__(meta, name, bases, attributes):
        attributes["fields"] = [key for key in attributes if not key.startswith("_")]
        return super().__new__(meta, name, bases, attributes)

    def __call__(cls, *args):
        print("making", cls.__name__)
        return super().__call__(*args)

    def __len__(cls):
        return len(cls.fields)


class Colour(metaclass=Counted):
    red = 1
    green = 2


print(Colour.fields, len(Colour), type(Colour).__name__, Colour().red)
