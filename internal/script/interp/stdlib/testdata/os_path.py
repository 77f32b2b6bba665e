import os.path


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


paths = ["", ".", "/", "//", "///a", "a", "a/", "a//b", "/a/b.tar.gz", ".rc", "a/..b", "../a/./b/../..", "/..", "a.b/c"]
for p in paths:
    print(os.path.split(p), os.path.splitext(p), os.path.normpath(p), os.path.isabs(p), os.path.join(p, "x"), os.path.join("x", p))
print(os.path.relpath("/a/b", "/a/c/d"), os.path.relpath("a"), os.path.basename(os.path.abspath("a/../b")), os.sep, os.name)
show(lambda: os.path.join("a", 1), lambda: os.path.dirname(None))
