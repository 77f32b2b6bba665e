queue = list(range(100))
total = 0
for turn in range(2000):
    total += queue.pop(0) * turn
    if turn % 3:
        queue.append(turn)
    else:
        queue.insert(turn % 5, -turn)
    if turn % 25 == 0:
        del queue[turn % 7]
print(total, queue)
while queue:
    last = queue.pop(len(queue) // 3)
print(last, queue)
