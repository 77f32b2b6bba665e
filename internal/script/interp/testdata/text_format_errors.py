def attempt(f):
    try:
        print(repr(f()))
    except Exception as e:
        print(type(e).__name__, e)


for template in ("{", "}", "{0", "{0!", "{0!r", "{0!rr}", "{0!x}", "{0:{", "{a{b}", "{} {0}", "{0} {}", "{2}", "{k}", "{0.}", "{0[}", "{0[0]x}", "{0[]}"):
    attempt(lambda: template.format("ab", 1))
attempt(lambda: "{:{:{}}}".format(1, 2, 3))
attempt(lambda: "{:5}".format([1]))
attempt(lambda: "{:5}".format(None))
