from pathlib import Path


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for text in "", "/", "a//b/./c.tar.gz", "/a/.rc", "../x.", "a/":
    p = Path(text)
    print(repr(p), p, p.parts, p.name, p.stem, p.suffix, p.parent, list(p.parents), p.is_absolute(), p / "x", "y" / p)
p = Path("a", Path("b"), "c.txt")
print(p.with_suffix(".csv"), p.with_name("d"), p.relative_to("a"), p == Path("a/b/c.txt"), p == str(p), {p: 1}[Path(p)], f"{p}")
show(lambda: Path(1), lambda: p / 1, lambda: p + "x", lambda: p.with_suffix("x"), lambda: p.relative_to("z"), lambda: p.nope)
