import time


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


start, ticks = time.time(), time.perf_counter()
time.sleep(0.01)
print(time.time() - start >= 0.01, time.perf_counter() > ticks, start > 1.7e9, type(time.time_ns()), type(time.monotonic()))
end = time.monotonic() + 0.002
while time.monotonic() < end:
    pass
show(lambda: time.sleep(-1), lambda: time.sleep("1"), lambda: time.sleep(float("nan")), lambda: time.sleep(0))
