s = "aé漢😀" * 100 + "end"
print("".join(s[i] for i in range(len(s))) == s, s[31:35], s[64], s[-4], s[397:], s[::50], s[::-1][:9], s.find("😀", 200), s.rfind("é", 0, 333))
constant = "ąbćdęfghijkłmńópqrśtuvwxyżąbćdęfghijkłmńópqrśtuvwxyżąbćdęfghijkłm"
print(constant[32], constant[63], constant[64], constant[30:34])
