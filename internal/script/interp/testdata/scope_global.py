def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


score = 0
def forgot():
    score += 1


def remembered():
    global score, created
    score += 1
    created = True


def shadow():
    print(score)
    score = 1


def remove():
    global created
    del created


attempt(lambda: forgot())
attempt(lambda: created)
attempt(lambda: remembered())
attempt(lambda: (score, created))
attempt(lambda: shadow())
attempt(lambda: remove())
attempt(lambda: remove())
attempt(lambda: created)
