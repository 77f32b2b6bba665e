from pathlib import Path


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


levels = Path("levels")
print(sorted(levels.iterdir()), sorted(levels.glob("*.json")), sorted(Path().rglob("?.te*")), list(Path().glob("levels/1.*")))
print(levels.is_dir(), (levels / "3.json").exists(), (levels / "1.json").read_text()[:9], Path("wide_be.txt").read_bytes())
here = Path("words.txt").resolve().parent
with (here / "words.txt").open() as a, open(here / "words.txt") as b:
    print(a.readline() == b.readline(), here == Path.cwd())
show(Path("nope").read_text)
