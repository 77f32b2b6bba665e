import random
import textwrap

print(textwrap.fill("Which well-known planet--the fourth--is red?\tAnswer quickly!", 14, initial_indent="> "))
print(textwrap.shorten("Hello  wide world", 12), repr(textwrap.dedent("\n    a\n      b\n  \n    c")), repr(textwrap.indent("a\n\nb", "# ")))
random.seed(7)
for _ in range(400):
    text = "".join(random.choices(["a", "bc", "word", " ", " ", "-", "--", "1", ",", "\n"], k=random.randrange(14)))
    options = {name: random.random() < 0.8 for name in ("break_long_words", "break_on_hyphens", "drop_whitespace")}
    options |= {"width": random.randint(1, 12), "max_lines": random.choice([None, None, 1, 2]), "placeholder": "~"}
    print(repr(text), options, textwrap.wrap(text, **options))
