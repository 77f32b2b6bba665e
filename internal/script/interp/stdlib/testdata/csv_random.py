import csv
import io
import random


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


random.seed(1)
for _ in range(600):
    options = random.choice([{}, {"escapechar": "\\"}, {"escapechar": "\\", "doublequote": False}, {"skipinitialspace": True}])
    options |= {"quoting": random.choice([0, 0, 1, 2, 3]), "strict": random.random() < 0.3}
    lines = ["".join(random.choices('a1,,"" \\\r\n', k=random.randrange(6))) for _ in range(random.randrange(4))]
    print(lines, options)
    show(lambda: list(csv.reader(lines, **options)))
    out = io.StringIO()
    options.pop("skipinitialspace", None)
    show(lambda: (csv.writer(out, **options).writerow(lines), out.getvalue()))
