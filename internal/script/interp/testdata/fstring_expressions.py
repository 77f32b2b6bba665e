name, scores, width = "Ann", {"a": [1.5, 20]}, 7
print(f"{name!r:>{width}}|{scores["a"][0]:.{width - 5}f}|{{{len(name)}}}|{width=}|{name = }|{width * 2 = :04}")
print(f"{', '.join(f'{s:g}' for s in scores['a'])}" " and " f"{'yes' if width else 'no'}", f"{(lambda: 1)()}{ {1: 2}[1] }", f"""{
    width
}""")
