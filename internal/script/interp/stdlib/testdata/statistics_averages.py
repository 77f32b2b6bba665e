import random
import statistics


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


random.seed(3)
samples = [[], [4], [1, 2, 3], [1, 2, 2, 4], [0.1] * 10, [1e20, 1, -1e20], *[[random.uniform(0, 9) for _ in range(5)] for _ in range(10)]]
for data in samples:
    for name in "mean fmean median median_low median_high mode multimode variance pvariance stdev pstdev".split():
        show(lambda: getattr(statistics, name)(data))
