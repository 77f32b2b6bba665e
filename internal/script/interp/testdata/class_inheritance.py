def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Animal:
    def __init__(self, name):
        self.name = name

    def speak(self):
        raise NotImplementedError("say something")

    def __str__(self):
        return f"{self.name} the {type(self).__name__} says {self.speak()}"


class Dog(Animal):
    def speak(self):
        return "woof"


class Puppy(Dog):
    def __init__(self, name):
        Animal.__init__(self, name.lower())

    def speak(self):
        return super(Puppy, self).speak() + super().speak()


for kind in (Dog, Puppy, Animal):
    attempt(lambda: str(kind("Rex")))
    attempt(lambda: (isinstance(kind(""), Dog), issubclass(Dog, kind)))
