import csv


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


with open("scores.csv", newline="") as file:
    rows = csv.reader(file)
    print([(rows.line_num, row) for row in rows])
with open("scores.csv") as file:
    records = csv.DictReader(file, restval="-")
    print(records.fieldnames, list(records), records.line_num)
print(list(csv.reader(["a; b;;"], delimiter=";", skipinitialspace=True)), list(csv.reader(['1,"x",'], quoting=csv.QUOTE_NONNUMERIC)))
print(list(csv.reader(["a\tb"], "excel-tab")), list(csv.DictReader(["1,2"], ["x"], restkey="more")), list(csv.DictReader([])))
show(lambda: list(csv.reader([b"a"])), lambda: csv.reader([], delimiter="ab"), lambda: csv.reader([], "nope"), lambda: csv.reader([], sep=","))
