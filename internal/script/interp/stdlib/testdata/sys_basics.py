import sys

print(sys.version_info >= (3, 6), sys.version_info[:2], sys.version_info.major, sys.version[:4], sys.maxsize, sys.float_info.epsilon)
print(sys.stdout.write("é\n"), file=sys.stdout, flush=True)
print("sys" in sys.modules, sys.modules[__name__].sys is sys, sys.modules.get("nope"), type(sys.argv), hasattr(sys, "frozen"))
print(getattr(sys, "_MEIPASS", "none"), sys.exc_info(), "exit" in dir(sys), "argv" in dir(sys))
for args in (), (None,), (3,), ("bye",):
    try:
        sys.exit(*args)
    except SystemExit as e:
        print(e.code, e.args, sys.exc_info()[0], sys.exception() is e)
sys.exit()
