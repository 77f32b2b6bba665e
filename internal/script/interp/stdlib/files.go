package stdlib

import (
	"path"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
)

// folder is the current directory, which holds the host's files.
const folder = "/game"

// resolve returns a path relative to folder. It reports false for one that leads outside.
func resolve(in *interp.Interp, name interp.Value) (string, bool) {
	text := in.ToText(name, "path")
	in.Step(20 + len(text))
	return clean(text)
}

func clean(text string) (string, bool) {
	full := strings.ReplaceAll(text, `\`, "/")
	if !path.IsAbs(full) {
		full = folder + "/" + full
	}
	relative, inside := strings.CutPrefix(path.Clean(full)+"/", folder+"/")
	return strings.TrimSuffix(relative, "/"), inside && text != ""
}

// listFolder returns the names in a folder, and reports whether there is such a folder.
func listFolder(in *interp.Interp, name interp.Value) (entries []string, found bool) {
	prefix, inside := resolve(in, name)
	if !inside {
		return nil, false
	}
	if prefix != "" {
		prefix += "/"
	}
	files := hostOf(in).FileNames()
	in.Step(8 * len(files))
	for _, file := range files {
		if rest, ok := strings.CutPrefix(file, prefix); ok {
			entry, _, _ := strings.Cut(rest, "/")
			entries = append(entries, entry)
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries), len(entries) > 0 || prefix == ""
}

func findFile(in *interp.Interp, name interp.Value) (data []byte, found bool) {
	relative, inside := resolve(in, name)
	if !inside || relative == "" {
		return nil, false
	}
	return hostOf(in).ReadFile(relative)
}

// reportMissing tells the host of a name that is neither a file's nor a folder's.
func reportMissing(in *interp.Interp, name interp.Value) {
	_, isFile := findFile(in, name)
	_, isFolder := listFolder(in, name)
	if relative, inside := resolve(in, name); inside && !isFile && !isFolder {
		hostOf(in).FileMissed(in.Caller(), relative)
	}
}

func readFile(in *interp.Interp, name interp.Value) []byte {
	if data, found := findFile(in, name); found {
		return data
	}
	if _, isFolder := listFolder(in, name); isFolder {
		raiseOSError(in, "IsADirectoryError", 21, "Is a directory", name, "")
	}
	reportMissing(in, name)
	raiseNotFound(in, name)
	return nil
}

// MissingFile returns the path from the game's folder of the file that an exception did not find, or "".
func MissingFile(e *interp.Exception) string {
	if relative, inside := clean(e.Name); inside && e.Value().Type() == interp.FileNotFoundError {
		return relative
	}
	return ""
}

func raiseNotFound(in *interp.Interp, name interp.Value) {
	remedy := "Check the name, and put the file in the script's folder."
	if relative, inside := resolve(in, name); !inside || strings.Contains(relative, ":/") {
		remedy = "A script reads only the files in its own folder. Put the file there, and give just its name."
	}
	raiseOSError(in, "FileNotFoundError", 2, "No such file or directory", name, remedy)
}

func raiseOSError(in *interp.Interp, class string, errno int, message string, name interp.Value, remedy string) {
	e := in.NewExceptionOf(interp.Builtins.Get(class).Object().(*interp.Type), interp.Int(errno), in.NewStr(message))
	e.Name, e.Remedy = in.Str(name), remedy
	in.Throw(e)
}

func init() {
	interp.Builtins.Func("open(file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None)",
		func(in *interp.Interp, a []interp.Value) interp.Value {
			if a[7].Given() {
				in.Refuse("open with an opener", "Leave the opener out.")
			}
			file, mode, encoding, handler, newline := a[0], a[1].Or(in.NewStr("r")), a[3].Or(interp.None), a[4].Or(interp.None), a[5].Or(interp.None)
			return in.Call(in.Import("_pyio").Get("open_file"), file, mode, encoding, handler, newline)
		})
	native.Set("FOLDER", interp.Literal(folder))
	native.Func("file_size(name, /)", func(in *interp.Interp, a []interp.Value) interp.Value { return interp.Int(len(readFile(in, a[0]))) })
	native.Func("is_file(name, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		_, found := findFile(in, a[0])
		if !found {
			reportMissing(in, a[0])
		}
		return interp.Bool(found)
	})
	native.Func("is_folder(name, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		_, found := listFolder(in, a[0])
		if !found {
			reportMissing(in, a[0])
		}
		return interp.Bool(found)
	})
	native.Func("list_folder(name, wanted, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		entries, found := listFolder(in, a[0])
		if !found {
			readFile(in, a[0])
			raiseOSError(in, "NotADirectoryError", 20, "Not a directory", a[0], "")
		}
		relative, _ := resolve(in, a[0])
		hostOf(in).FolderListed(in.Caller(), relative, in.ToText(a[1], "wanted"))
		return textList(in, entries)
	})
	native.Func("raise_exists(name, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		raiseOSError(in, "FileExistsError", 17, "File exists", a[0], "")
		return interp.None
	})
	native.Func("deny_write(name, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		hostOf(in).WriteDenied(in.Str(a[0]))
		raiseOSError(in, "PermissionError", 13, "Permission denied", a[0], "A script cannot write or change files. "+storageRemedy)
		return interp.None
	})
	native.Func("read_bytes(name, start, size, line, /)", func(in *interp.Interp, a []interp.Value) interp.Value {
		data := readFile(in, a[0])
		data = data[min(max(in.ToInt(a[1]), 0), len(data)):]
		if size := in.ToInt(a[2]); size >= 0 {
			data = data[:min(size, len(data))]
		}
		if in.Truth(a[3]) {
			if end := slices.Index(data, '\n'); end >= 0 {
				data = data[:end+1]
			}
		}
		in.Reserve(len(data), 1)
		return in.NewBytes(string(data))
	})
}
