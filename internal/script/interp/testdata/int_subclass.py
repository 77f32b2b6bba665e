class Score(int):
    def __repr__(self):
        return f"Score({int(self)})"


s = Score("12")
print(s, s + 1, 1 + s, -s, s * 1.5, s == 12, hash(s), f"{s} {s:04d}", "%s %d %r" % (s, s, s), "%s" % s, "ab" * Score(2))
print(round(s, -1), divmod(s, 5), divmod(50, s), pow(s, 2, 7), abs(s), hex(s), float(s), Score.from_bytes(b"\x07"), chr(Score(65)))
