import time


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as e:
            print(type(e).__name__, e)


for seconds in 0, 59.9, 951782400, 1709251199, 1767225599, -86401, 4102444800:
    t = time.gmtime(seconds)
    print(t, t.tm_year, t[7], time.asctime(t))
    print(time.strftime("%Y-%m-%d %H:%M:%S|%a %A %b %B|%I%p %j %y %U %W %w %u|%e %-d %%|%x %X %D %F %T %R", t))
print(time.strftime("%M:%S", time.gmtime(125)), len(time.ctime()), len(time.localtime()))
show(lambda: time.strftime("%Y", 5), lambda: time.gmtime("1"), lambda: hasattr(time.gmtime(0), "year"))
