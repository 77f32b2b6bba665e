import heapq
import random


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


class Job:
    def __init__(self, cost, name):
        self.cost, self.name = cost, name

    def __lt__(self, other):
        return self.cost < other.cost

    def __repr__(self):
        return f"{self.cost}/{self.name}"


random.seed(8)
heap = [Job(random.randrange(4), n) for n in range(30)]
heapq.heapify(heap)
for n in range(60):
    change = random.choice([heapq.heappush, heapq.heapreplace, heapq.heappushpop])
    print(change(heap, Job(random.randrange(6), n)), heap[:6])
print([heapq.heappop(heap) for _ in range(len(heap))])
print(heapq.nsmallest(2, [5, 1, 3]), heapq.nlargest(2, ["a", "ccc", "bbb"], key=len), list(heapq.merge([1, 4], [], [1.0, 2, 9])))
print(list(heapq.merge("ca", "CB", key=str.lower, reverse=True)))
show(lambda: heapq.heappop([]), lambda: heapq.heappush((), 1), lambda: heapq.heapify("a"), lambda: heapq.heappush([(1, {})], (1, {2: 2})))
