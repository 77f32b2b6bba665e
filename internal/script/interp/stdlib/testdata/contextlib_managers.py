from contextlib import closing, contextmanager, nullcontext, suppress
from io import StringIO

@contextmanager
def tag(name):
    print("open", name)
    try:
        yield name.upper()
    except KeyError:
        print("caught")
    finally:
        print("close", name)


with tag("a") as a, nullcontext(1) as one, closing(StringIO()) as text:
    print(a, one)
    raise KeyError
with suppress(LookupError, OSError), tag("b"):
    [].pop()
print(text.closed, tag("c")(abs)(-1))
with tag("d"):
    raise ValueError
