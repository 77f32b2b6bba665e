def describe(action):
    try:
        action()
    except Exception as e:
        print(repr(e), repr(e.__cause__), repr(e.__context__), e.__suppress_context__)


def load(how):
    try:
        {}["level"]
    except KeyError as error:
        if how == "from":
            raise ValueError("no level") from error
        if how == "none":
            raise ValueError from None
        if how == "again":
            try:
                1 / 0
            except ZeroDivisionError:
                pass
            raise
        [][0]


for how in ("from", "none", "again", "other"):
    describe(lambda: load(how))
