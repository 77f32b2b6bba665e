roads = {"A": {"B": 4, "C": 1}, "B": {"D": 1}, "C": {"B": 2, "D": 7}, "D": {}, "E": {"A": 1}}
distance = dict.fromkeys(roads, float("inf")) | {"A": 0}
previous, waiting = {}, list(roads)
while waiting:
    waiting.remove(town := min(waiting, key=distance.__getitem__))
    for other, length in roads[town].items():
        if distance[town] + length < distance[other]:
            distance[other], previous[other] = distance[town] + length, town
path = ["D"]
while path[-1] in previous:
    path.append(previous[path[-1]])
print(distance, " -> ".join(reversed(path)))
