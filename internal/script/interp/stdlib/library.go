package stdlib

// This file lists the modules that are written wholly or mostly in Python, with what they have and lack.

import "github.com/playfield/playfield/internal/script/interp"

func init() {
	collections := newModule("collections").from("_pycollections", "Counter OrderedDict defaultdict").from("_pynamedtuple", "namedtuple")
	collections.Set("deque", interp.Of(dequeType))
	collections.refuses("ChainMap", "Merge the dicts instead, as in defaults | settings.")
	collections.refuses("UserDict UserList UserString", "Make a subclass of dict, list or str instead.")
	collections.contains("abc")
	newModule("collections.abc").from("_pycollections_abc", `Callable Collection Container Generator Hashable Iterable Iterator
		Mapping MutableMapping MutableSequence MutableSet Reversible Sequence Set Sized`).
		lacks("AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer ByteString Coroutine ItemsView KeysView MappingView ValuesView")
	newModule("enum").from("_pyenum", "Enum EnumMeta EnumType IntEnum StrEnum auto unique").from("_pyflag", "Flag IntFlag").
		lacks(`CONFORM CONTINUOUS EJECT EnumCheck FlagBoundary KEEP NAMED_FLAGS ReprEnum STRICT UNIQUE global_enum global_enum_repr
		global_flag_repr global_str member nonmember pickle_by_enum_name pickle_by_global_name property verify`)
	newModule("dataclasses").from("_pydataclasses", "dataclass").
		from("_pyfields", "Field FrozenInstanceError InitVar KW_ONLY MISSING asdict astuple field fields is_dataclass replace").
		refuses("make_dataclass", "Write a class statement with @dataclass above it.")
	newModule("string").from("_pystring", `ascii_letters ascii_lowercase ascii_uppercase capwords digits hexdigits octdigits
		printable punctuation whitespace Template`).refuses("Formatter", "Use an f-string or str.format.")
	newModule("csv").from("_pycsv", `DictReader DictWriter Dialect Error QUOTE_ALL QUOTE_MINIMAL QUOTE_NONE QUOTE_NONNUMERIC excel
		excel_tab reader unix_dialect writer`).
		refuses("Sniffer get_dialect list_dialects register_dialect unregister_dialect", `Give the format yourself, as in delimiter=";".`).
		lacks("QUOTE_NOTNULL QUOTE_STRINGS field_size_limit")
	io := newModule("io").from("_pyio", "SEEK_CUR SEEK_END SEEK_SET UnsupportedOperation IOBase TextIOWrapper BufferedReader").
		from("_pymemoryio", "BytesIO StringIO").
		lacks(`BlockingIOError BufferedIOBase BufferedRWPair BufferedRandom BufferedWriter DEFAULT_BUFFER_SIZE FileIO
		IncrementalNewlineDecoder RawIOBase TextIOBase open_code text_encoding`)
	io.Set("open", interp.Builtins.Get("open"))
	newModule("pathlib").from("_pypathlib", "Path PosixPath").refuses("PurePath PurePosixPath PureWindowsPath WindowsPath", "Use Path.")
	newModule("abc").from("_pyabc", "ABC ABCMeta abstractmethod").
		refuses("abstractclassmethod abstractproperty abstractstaticmethod", "Put @abstractmethod under the other decorator.").
		lacks("get_cache_token update_abstractmethods")
	newModule("functools").from("_pyfunctools", "cache cached_property cmp_to_key lru_cache partial reduce total_ordering update_wrapper wraps").
		lacks("WRAPPER_ASSIGNMENTS WRAPPER_UPDATES partialmethod singledispatch singledispatchmethod")
	newModule("bisect").from("_pysorting", "bisect bisect_left bisect_right insort insort_left insort_right")
	newModule("colorsys").from("_pycolorsys", "hls_to_rgb hsv_to_rgb rgb_to_hls rgb_to_hsv").lacks("rgb_to_yiq yiq_to_rgb")
	newModule("datetime").from("_pydates", "MAXYEAR MINYEAR date datetime").from("_pytimedelta", "timedelta").
		refuses("UTC timezone tzinfo", "The game's clock has no time zone. Leave it out.").
		refuses("time", "Use a datetime, and its hour, minute and second.")
	newModule("contextlib").from("_pycontextlib", "closing contextmanager nullcontext suppress").
		lacks(`AbstractAsyncContextManager AbstractContextManager AsyncExitStack ContextDecorator ExitStack aclosing
		asynccontextmanager chdir redirect_stderr redirect_stdout`)
	newModule("statistics").from("_pystatistics", `StatisticsError fmean mean median median_high median_low mode multimode pstdev
		pvariance stdev variance`).
		lacks("NormalDist correlation covariance geometric_mean harmonic_mean linear_regression median_grouped quantiles")
	newModule("textwrap").from("_pytextwrap", "dedent fill indent shorten wrap").refuses("TextWrapper", "Use textwrap.wrap or textwrap.fill.")
	defineTyping()
	defineSmallModules()
}

func defineTyping() {
	m := newModule("typing").from("_pytyping", `Any Generic NamedTuple NewType Protocol TypeVar TypedDict cast final overload override`)
	m.Set("TYPE_CHECKING", interp.False)
	m.Set("Text", interp.Of(interp.StrType))
	m.madeBy("_pytyping", "special_form", `AbstractSet Annotated AnyStr BinaryIO Callable ClassVar Collection Container
		ContextManager Counter DefaultDict Deque Dict Final FrozenSet Generator Hashable IO Iterable Iterator List Literal
		LiteralString Mapping MutableMapping MutableSequence MutableSet Never NoReturn NotRequired Optional OrderedDict Required
		Reversible Self Sequence Set Sized SupportsFloat SupportsIndex SupportsInt TextIO Tuple Type TypeAlias TypeGuard Union`)
	m.lacks(`AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString ChainMap Concatenate Coroutine
		ForwardRef ItemsView KeysView MappingView Match ParamSpec ParamSpecArgs ParamSpecKwargs Pattern SupportsAbs SupportsBytes
		SupportsComplex SupportsRound TypeAliasType TypeVarTuple Unpack ValuesView assert_never assert_type clear_overloads
		dataclass_transform get_args get_origin get_overloads get_type_hints is_typeddict no_type_check no_type_check_decorator
		reveal_type runtime_checkable`)
}

// defineSmallModules defines those of which scripts use a name or two.
func defineSmallModules() {
	future := newModule("__future__").lacks("all_feature_names barry_as_FLUFL")
	future.madeBy("_pysys", "Feature", `absolute_import annotations division generator_stop generators nested_scopes
		print_function unicode_literals with_statement`)

	types := newModule("types").from("_pytypes", "SimpleNamespace").
		lacks(`AsyncGeneratorType CellType ClassMethodDescriptorType CodeType CoroutineType DynamicClassAttribute EllipsisType FrameType
		GenericAlias GetSetDescriptorType MappingProxyType MemberDescriptorType MethodDescriptorType MethodWrapperType
		NotImplementedType TracebackType UnionType WrapperDescriptorType BuiltinMethodType coroutine get_original_bases new_class
		prepare_class resolve_bases`)
	types.Set("BuiltinFunctionType", interp.Of(interp.BuiltinType))
	types.Set("FunctionType", interp.Of(interp.FunctionType))
	types.Set("GeneratorType", interp.Of(interp.GeneratorType))
	types.Set("LambdaType", interp.Of(interp.FunctionType))
	types.Set("MethodType", interp.Of(interp.MethodType))
	types.Set("ModuleType", interp.Of(interp.ModuleType))
	types.Set("NoneType", interp.Of(interp.NoneType))

	constant := func(m *module, signature string, v interp.Value) {
		m.Func(signature, func(*interp.Interp, []interp.Value) interp.Value { return v })
	}
	platform := newModule("platform").lacks(`architecture freedesktop_os_release java_ver libc_ver mac_ver machine node platform
		processor python_branch python_build python_compiler python_implementation python_revision python_version_tuple release
		system_alias uname uname_result version win32_edition win32_is_iot win32_ver`)
	constant(platform, "system()", interp.Literal("Linux"))
	constant(platform, "python_version()", interp.Literal("3.12.0"))

	// Nothing issues warnings, so a filter has nothing to act on.
	warnings := newModule("warnings").refuses("catch_warnings formatwarning showwarning warn warn_explicit", "Use print instead.")
	constant(warnings, "simplefilter(action, category=Warning, lineno=0, append=False)", interp.None)
	constant(warnings, "filterwarnings(action, message='', category=Warning, module='', lineno=0, append=False)", interp.None)
	constant(warnings, "resetwarnings()", interp.None)

	// A script cannot see when memory is freed.
	gc := newModule("gc").lacks(`callbacks freeze garbage get_count get_debug get_freeze_count get_objects get_referents get_referrers
		get_stats get_threshold is_finalized is_tracked isenabled set_debug set_threshold unfreeze`)
	gc.capitals = true
	constant(gc, "collect(generation=2)", interp.Int(0))
	constant(gc, "enable()", interp.None)
	constant(gc, "disable()", interp.None)
}
