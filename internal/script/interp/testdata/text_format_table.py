rows = [("Zoë", 12500, 0.5), ("Bartholomew", 980, 0.0725), ("", -3, 1.0)]
for place, (name, score, share) in enumerate(rows, 1):
    print(f"{place:02}. {name:<8.8}|{score:>8,}|{share:7.1%}|{score:#06x}|{name!r:^{place * 5}}|{score=}")
