class Metres(float):
    def __str__(self):
        return f"{float(self)} m"


m = Metres("2.5")
print(m, repr(m), m * 2, 1 - m, round(m), int(m), f"{m} {m:.2f}", "%s %.1f" % (m, m), m == 2.5, divmod(m, 1), Metres.fromhex("1"))
