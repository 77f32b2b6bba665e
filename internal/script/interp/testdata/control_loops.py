for n in range(2, 8):
    for d in range(2, n):
        if n % d == 0:
            break
    else:
        print(n, "is prime")
        continue
    print(n, "=", d, "*", n // d)
while n:
    n -= 3
    if n < 0:
        break
else:
    print("not reached")
while False:
    pass
else:
    print("else", n)
for i in range(3):
    i *= 10
print(i)
