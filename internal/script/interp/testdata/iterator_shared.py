numbers = iter(range(10))
print(next(numbers), 3 in numbers, list(zip("ab", numbers)), list(zip(numbers, "a")), *numbers)
lines = iter(["header", "a", "b", "", "c"])
next(lines)
for line in lines:
    if not line:
        break
    print(line)
print(list(lines), list(lines))
pairs = enumerate("abc")
for index, letter in pairs:
    print(index, letter, next(pairs, None))
