needle = "ab" * 30 + "c"
s = "ab" * 100 + "c" + "ab" * 50 + "c" + "ab" * 40
print(s.find(needle), s.rfind(needle), s.count(needle), needle + "x" in s, [len(p) for p in s.split(needle)], len(s.replace(needle, "")))
print([len(p) for p in s.rsplit(needle, 1)], s.find(s), s.rfind(s), s.find(s + "a"))
