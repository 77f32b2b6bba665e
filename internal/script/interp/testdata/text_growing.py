s, kept = "", []
for i in range(3000):
    s += "é" if i % 7 == 0 else str(i % 10)
    if i % 400 == 399:
        kept.append((s, s + "left", s + "right", s[i // 2]))
for start, left, right, middle in kept:
    print(len(start), start[-5:], left[-9:], right[-9:], middle, left[len(start) - 40], s.startswith(start), start in {s[: len(start)]})
