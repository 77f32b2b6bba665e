from string import Template


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for text in "$who has $$${n}0 $n_x", "$who\n pays $5", "${who", "$", "plain", "$who$who.":
    t = Template(text)
    show(lambda: t.substitute({"n": 4, "n_x": 1}, who="Al"), lambda: t.substitute(who=1), lambda: t.safe_substitute(n=2))
    print(t.is_valid(), t.get_identifiers())
