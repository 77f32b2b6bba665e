data = [3, 8, 1, 9]
if (n := len(data)) > 3:
    print(n)
while (top := data.pop()) != 8:
    print(top)
def totals(values):
    total = 0
    return [total := total + v for v in values], total, any((found := v) > 1 for v in values), found


print(totals([1, 2, 3]), [y for x in range(4) if (y := x * x) > 1], y)
