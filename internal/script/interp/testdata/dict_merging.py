defaults = {"speed": 1, "lives": 3}
chosen = {"lives": 5, "name": "Ann"}
print(defaults | chosen, chosen | defaults)
alias = defaults
defaults |= [("level", 2)]
defaults.update(chosen, speed=9)
defaults.update(defaults)
defaults.update()
print(alias, {1: 2, 3: 4} == {3: 4, 1: 2.0}, {1: 2} != {1: 3}, {1: 2} == {2: 2}, {} == [])
