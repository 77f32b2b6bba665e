for e in (Exception(), ValueError("a"), ValueError("a", 1), KeyError("k"), KeyError(), FileNotFoundError(2, "gone"), StopIteration(5), IndexError(None)):
    print(repr(e), "|", e, "|", e.args)
print([c.__name__ for c in ZeroDivisionError.__mro__], issubclass(KeyError, LookupError), issubclass(SystemExit, Exception))
try:
    raise 5
except Exception as error:
    print(type(error).__name__, error)
try:
    raise "text"
except Exception as error:
    print(type(error).__name__, error)
try:
    raise int
except Exception as error:
    print(type(error).__name__, error)
try:
    raise ValueError from 5
except Exception as error:
    print(type(error).__name__, error)
try:
    raise NotImplemented
except Exception as error:
    print(type(error).__name__, error)
try:
    raise ValueError(x=1)
except Exception as error:
    print(type(error).__name__, error)
try:
    raise KeyboardInterrupt
except Exception:
    print("not here")
except:
    print("bare")
