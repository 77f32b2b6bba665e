from __future__ import division, print_function
import gc
import platform
import types
import warnings

warnings.filterwarnings("ignore")
gc.collect()
print(platform.python_version()[:4], isinstance(lambda: 0, types.FunctionType), types.MethodType(len, "abc")(), types.NoneType)
try:
    import no_such_module
except ImportError as e:
    print(type(e), e)
try:
    from random import no_such_name
except ImportError as e:
    print(type(e))
