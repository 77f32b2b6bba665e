import copy

class Node:
    def __init__(self, parent=None):
        self.parent, self.children, self.hook = parent, [], self.name

    def name(self):
        return self


class Shared:
    def __init__(self, items):
        self.items, self.me = items, self

    def __copy__(self):
        return "shallow"

    def __deepcopy__(self, memo):
        made = memo[id(self)] = Shared.__new__(Shared)
        made.items, made.me = copy.deepcopy(self.items, memo), copy.deepcopy(self.me, memo)
        return made


class Saved(list):
    def __getstate__(self):
        return {"kept": 1}

    def __setstate__(self, state):
        self.restored = state


root = Node()
root.children.append(Node(root))
twin = copy.deepcopy(root)
print(twin.children[0].parent is twin, twin.hook() is twin, copy.copy(root).children is root.children, type(twin))
items = [1]
first, second = copy.deepcopy([items, Shared(items)])
print(second.items is first, first is items, second.me is second, copy.copy(second))
print(copy.deepcopy(Saved([1])), vars(copy.copy(Saved())))
