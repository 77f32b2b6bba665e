package stdlib

import (
	"math"

	"github.com/playfield/playfield/internal/script/interp"
)

func init() {
	m := newModule("sys").from("_pysys", "argv float_info modules path stderr stdout version_info")
	m.Set("byteorder", interp.Literal("little"))
	m.Set("hexversion", interp.Int(0x030c00f0))
	m.Set("maxsize", interp.Int64(math.MaxInt64))
	m.Set("maxunicode", interp.Int(0x10ffff))
	m.Set("platform", interp.Literal("linux"))
	m.Set("version", interp.Literal("3.12.0 (Playfield)"))
	m.computed["__stdout__"], m.computed["__stderr__"] = m.computed["stdout"], m.computed["stderr"]
	m.Func("exit(status=None, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		if !a[0].Given() {
			a = nil
		} else if several, ok := a[0].Object().(*interp.Tuple); ok {
			a = several.Items
		}
		in.Throw(in.NewExceptionOf(interp.SystemExit, a...))
		return interp.None
	})
	m.Func("exception()", func(in *interp.Interp, _ []interp.Value) interp.Value {
		if e := in.Handling(); e != nil {
			return e.Value()
		}
		return interp.None
	})
	m.Func("exc_info()", func(in *interp.Interp, _ []interp.Value) interp.Value {
		if e := in.Handling(); e != nil {
			return in.NewTuple(interp.Of(e.Value().Type()), e.Value(), interp.None)
		}
		return in.NewTuple(interp.None, interp.None, interp.None)
	})
	m.Func("getdefaultencoding()", func(in *interp.Interp, _ []interp.Value) interp.Value { return in.NewStr("utf-8") })
	m.Func("getrecursionlimit()", func(*interp.Interp, []interp.Value) interp.Value { return interp.Int(interp.MaxDepth) })
	m.Func("intern(string, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.ToText(a[0], "intern() argument")
		return a[0]
	})
	m.refuses("setrecursionlimit", "Calls can go 1000 deep. For more, use a loop with a list of what is left to do.")
	m.refuses("stdin __stdin__", "A script has no terminal to type in. Read keys with on_key_down(key).")
	m.lacks(`abiflags activate_stack_trampoline addaudithook api_version audit base_exec_prefix base_prefix breakpointhook
		builtin_module_names call_tracing copyright deactivate_stack_trampoline displayhook dont_write_bytecode excepthook
		exec_prefix executable flags float_repr_style get_asyncgen_hooks get_coroutine_origin_tracking_depth
		get_int_max_str_digits getallocatedblocks getdlopenflags getfilesystemencodeerrors getfilesystemencoding getprofile
		getrefcount getsizeof getswitchinterval gettrace getunicodeinternedsize hash_info implementation int_info is_finalizing
		is_stack_trampoline_active meta_path monitoring orig_argv path_hooks path_importer_cache platlibdir prefix
		pycache_prefix set_asyncgen_hooks set_coroutine_origin_tracking_depth set_int_max_str_digits setdlopenflags setprofile
		setswitchinterval settrace stdlib_module_names thread_info unraisablehook warnoptions _getframe`)

	native.Func("write(text, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.Print(in.ToText(a[0], "write() argument"))
		return interp.Int(in.Len(a[0]))
	})
	native.Func("loaded_modules()", func(in *interp.Interp, _ []interp.Value) interp.Value {
		loaded := in.NewDict()
		for _, m := range in.Modules() {
			if m != native.Module && libraries[m.Name] == nil {
				loaded.Set(in, in.NewStr(m.Name), interp.Of(m))
			}
		}
		return interp.Of(loaded)
	})
	native.Func("calling_module()", func(in *interp.Interp, _ []interp.Value) interp.Value {
		file := in.Caller().File
		for _, m := range in.Modules() {
			if m.File() != nil && m.File().Name == file {
				return in.NewStr(m.Name)
			}
		}
		return in.NewStr("__main__")
	})
}
