import os
from os.path import abspath, exists, getsize, isdir, isfile, join


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


print([(exists(p), isfile(p), isdir(p)) for p in ("words.txt", "levels", "levels/", "level", ".", "", "levels/old/a.text")])
print(sorted(os.listdir("levels")), len(os.listdir()), getsize("words.txt"), open(join(os.getcwd(), "levels", "old", "a.text")).read())
print([(top, folders, sorted(names)) for top, folders, names in os.walk("levels")])
os.chdir(os.path.dirname(abspath("words.txt")))
os.makedirs("levels", exist_ok=True)
os.environ["SDL_VIDEO_CENTERED"] = "1"
print(os.getenv("SDL_VIDEO_CENTERED"), os.environ.get("NO_SUCH_THING", "unset"))
show(lambda: os.listdir("nope"), lambda: os.listdir("words.txt"), lambda: os.mkdir("levels"), lambda: os.remove("nope"), lambda: os.nope)
