import copy
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


row = [0, 0]
grid = [row, row, {"k": row}, (row, 1), {1, 2}, deque([row], 3)]
shallow, deep = copy.copy(grid), copy.deepcopy(grid)
row[0] = 1
print(shallow, deep, deep[0] is deep[1] is deep[2]["k"] is deep[3][0] is deep[5][0], shallow is grid)
plain = (1, ("a", None))
print(copy.deepcopy(plain) is plain, copy.copy(len) is len, copy.deepcopy(range(3)), copy.deepcopy(frozenset([1])), copy.copy(slice(1)))
loop = ([],)
loop[0].append(loop)
again = copy.deepcopy(loop)
print(again[0][0] is again, again[0] is loop[0])
for original in defaultdict(list, a=[1]), Counter("aab"), OrderedDict(a=[1]), namedtuple("P", "a")([1]), ValueError([1], 2), bytearray(1):
    print(repr(copy.copy(original)), repr(copy.deepcopy(original)), copy.deepcopy(original) is original)
show(lambda: copy.deepcopy([x for x in [copy]]), lambda: copy.copy(x for x in ""))
