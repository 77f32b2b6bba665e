product, a, b = 1, 0, 1
for n in range(1, 301):
    product *= n
    a, b = b, a + b
print(product, a, sum(int(digit) for digit in str(product)), product % a, product // a**5, f"{a:,}")
