is_prime = [False, False] + [True] * 198
for n in range(2, 15):
    if is_prime[n]:
        is_prime[n * n :: n] = [False] * len(is_prime[n * n :: n])
primes = [n for n, prime in enumerate(is_prime) if prime]
print(primes, [(a, b) for a, b in zip(primes, primes[1:]) if b - a == 2])
