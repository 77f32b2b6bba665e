def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Safe:
    __code = 1

    def __open(self, __key=2):
        return self.__code + __key

    def use(self):
        self.__used__ = self.__last = self.__open()
        return vars(self)


class Cracker(Safe):
    def crack(self):
        return self.__code


attempt(lambda: Safe().use())
attempt(lambda: Cracker().crack())
attempt(lambda: Safe._Safe__code)
