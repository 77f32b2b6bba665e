package interp

import "strings"

// The built-in names that CPython has and this interpreter refuses, with what to do instead.
func init() {
	for _, group := range []struct{ names, remedy string }{
		{"input", "A script has no terminal to type in. Collect the keys as they are pressed, in on_key_down(key, unicode)."},
		{"compile", "Give the text itself to eval or exec, or put the code in a function."},
		{"__import__", "Use an import statement."},
		{"__build_class__", "Use a class statement, or type(name, bases, attributes)."},
		{"complex", "Keep the two parts in a tuple or a Vector2."},
		{"memoryview", "Take a slice of the bytes."},
		{"breakpoint", "Print the values that you want to see, or pause the game and look at its state."},
		{"help copyright credits license", "Read Python's documentation at docs.python.org."},
		{"aiter anext", "Use iter and next with an ordinary generator."},
		{"ExceptionGroup BaseExceptionGroup", "Raise one exception, and give it a list of the others."},
		{
			"BlockingIOError BrokenPipeError ChildProcessError ConnectionAbortedError ConnectionRefusedError " +
				"ConnectionResetError InterruptedError ProcessLookupError",
			"Use OSError.",
		},
		{"BytesWarning EncodingWarning ImportWarning PendingDeprecationWarning ResourceWarning SyntaxWarning UnicodeWarning", "Use Warning."},
		{"TabError", "Use IndentationError."},
		{"UnicodeTranslateError", "Use UnicodeError."},
		{"__builtins__ __loader__ __spec__", "Use the built-in names directly."},
	} {
		Builtins.Unsupported += " " + group.names
		for name := range strings.FieldsSeq(group.names) {
			BuiltinRemedies[name] = group.remedy
		}
	}
}
