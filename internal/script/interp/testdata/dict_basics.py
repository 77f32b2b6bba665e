ages = {"Ann": 12, "Bob": 13}
ages["Cy"] = 11
ages["Ann"] += 1
del ages["Bob"]
ages["Bob"] = 14
print(ages, len(ages), "Cy" in ages, 11 in ages, list(ages), ages.get("Di"), ages.get("Di", 0))
print(ages.setdefault("Di", 9), ages.setdefault("Di", 1), ages.setdefault("Ed"), ages.pop("Ann"), ages.pop("Zed", None), ages.popitem())
spare = ages.copy()
ages.clear()
print(ages, spare, bool(ages), {1: "a", 1.0: "b", True: "c"})
