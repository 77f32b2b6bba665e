a = [1]
a.append(a)
d = {"list": a}
d["self"] = d
t = ([],)
t[0].append(t)
print(a, d, t, a == a, a in a)
d["values"] = d.values()
print(d["values"])
