import csv
import io


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


out = io.StringIO()
csv.writer(out).writerows([[1, 2.5, None, 'say "hi"', "a,b"], [], [""], "xy"])
csv.writer(out, "unix").writerow([1, None])
csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, delimiter="|").writerow([1, "1", None, True])
records = csv.DictWriter(out, ["name", "score"], restval=0, lineterminator="\n")
records.writeheader()
records.writerows([{"name": "Ada"}])
print(repr(out.getvalue()))
show(lambda: records.writerow({"age": 1}), lambda: csv.writer(out).writerow(5), lambda: csv.writer(3))
