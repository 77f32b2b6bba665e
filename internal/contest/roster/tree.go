package roster

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/train/network"
)

// The limits of what is copied for each match of a bot.
const (
	maxFiles = 20_000
	MaxBytes = 1 << 30
)

var errTooLarge = fmt.Errorf("it has more than %d files or %s, too much to copy for each match", maxFiles, files.Size(MaxBytes))

// tree lists files and folders by their paths from a root, with slashes, parents
// first. A folder's path ends in a slash.
type tree struct {
	root  string // absolute, and with no link in it
	paths []string
	size  int64
	// unread has a message for each file that is missing from the list.
	unread []string
	// hasExcluded is set if one of the Exclusions.Folders was skipped.
	hasExcluded bool
}

// ignored reports whether a name is that of something hidden, or that tools leave behind.
func ignored(name string) bool {
	switch strings.ToLower(name) {
	case "__pycache__", "__macosx", "thumbs.db", "desktop.ini":
		return true
	}
	return strings.HasPrefix(name, ".")
}

func (t *tree) full(name string) string { return filepath.Join(t.root, filepath.FromSlash(name)) }

// add lists a file, or a folder and all in it. It skips the excluded folders and Python's
// virtual environments, and follows a link only to a file inside the folder within.
func (t *tree) add(name, within string, exclude Exclusions) error {
	full := t.full(name)
	info, err := os.Lstat(full)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = linkedFile(full, within)
	}
	var children []fs.DirEntry
	switch {
	case err != nil:
	case info.Mode().IsRegular():
		var file *os.File
		if file, err = os.Open(full); err == nil {
			file.Close()
			t.paths = append(t.paths, name)
			t.size += info.Size()
		}
	case !info.IsDir():
		err = errors.New("it is not an ordinary file")
	case slices.ContainsFunc(exclude.Folders, func(folder string) bool { return files.Same(full, folder) }):
		t.hasExcluded = true
	case (exclude.IsResults != nil && exclude.IsResults(full) || files.Exists(filepath.Join(full, "pyvenv.cfg"))) && !HoldsBot(full):
	default:
		if children, err = os.ReadDir(full); err == nil {
			t.paths = append(t.paths, name+"/")
		}
	}
	if err != nil {
		t.unread = append(t.unread, files.Explain(name, err).Error())
	}
	if len(t.paths) > maxFiles || t.size > MaxBytes {
		return errTooLarge
	}
	for _, child := range children {
		if !ignored(child.Name()) {
			if err := t.add(path.Join(name, child.Name()), within, exclude); err != nil {
				return err
			}
		}
	}
	return nil
}

func linkedFile(link, within string) (fs.FileInfo, error) {
	if target, err := filepath.EvalSymlinks(link); err == nil && strings.HasPrefix(target, within+string(filepath.Separator)) {
		if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() {
			return info, nil
		}
	}
	return nil, errors.New("a link is followed only to a file in the bot's own folder")
}

// HoldsBot reports whether a folder is itself a bot.
func HoldsBot(folder string) bool {
	return files.Exists(filepath.Join(folder, MainFile)) || files.Exists(filepath.Join(folder, "ml", MainFile))
}

func isFolder(name string) bool { return strings.HasSuffix(name, "/") }

// CopyFolder copies a folder with the skipping and the limits of a bot's, and returns the paths that Digest takes.
func CopyFolder(ctx context.Context, from, to string, exclude Exclusions) (paths []string, err error) {
	t, err := listFolder(ctx, from, exclude)
	if err != nil {
		return nil, err
	}
	return t.paths, t.copyTo(to)
}

// listFolder returns the tree of all that is in a folder.
func listFolder(ctx context.Context, folder string, exclude Exclusions) (tree, error) {
	root, err := files.Resolve(folder)
	if err != nil {
		return tree{}, err
	}
	names, err := visibleNames(root)
	t := tree{root: root}
	for i := 0; err == nil && i < len(names); i++ {
		err = cmp.Or(ctx.Err(), t.add(names[i], root, exclude))
	}
	return t, files.Explain(folder, err)
}

// visibleNames returns the names in a folder that are not ignored, in order.
func visibleNames(folder string) ([]string, error) {
	listed, err := os.ReadDir(folder)
	var names []string
	for _, entry := range listed {
		if !ignored(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Digest hashes the names and content of the files among some slash-separated paths under root.
func Digest(root string, paths []string) (string, error) {
	t := tree{root: root}
	whole := sha256.New()
	for _, name := range paths {
		if isFolder(name) {
			continue
		}
		one := sha256.New()
		if _, err := t.read(name, one); err != nil {
			return "", files.Explain(name, err)
		}
		fmt.Fprintf(whole, "%s\x00%x\n", name, one.Sum(nil))
	}
	return fmt.Sprintf("%x", whole.Sum(nil)[:8]), nil
}

func (t *tree) read(name string, into io.Writer) (fs.FileInfo, error) {
	file, err := os.Open(t.full(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if _, err := io.Copy(into, file); err != nil {
		return nil, err
	}
	return file.Stat()
}

// copyTo makes a folder with a writable copy of the tree.
func (t *tree) copyTo(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, name := range t.paths {
		var err error
		if target := filepath.Join(folder, filepath.FromSlash(name)); isFolder(name) {
			err = os.MkdirAll(target, 0o777)
		} else {
			err = t.copyFile(name, target)
		}
		if err != nil {
			return fmt.Errorf("cannot copy %w", files.Explain(escapeUnprintable(name), err))
		}
	}
	return nil
}

// code returns the text of a Python file, or nothing if it cannot be read, which is reported when it plays.
func (t *tree) code(name string) string {
	const maxCode = 4 << 20
	data, _ := files.Read(t.full(name), maxCode)
	text, err := files.Text(data)
	if err != nil { // a legacy encoding; the ASCII that is searched for reads the same
		return string(data)
	}
	return text
}

// isWeights reports whether a file is meant as a weights file or a network. Its numbers are checked when it plays.
func (t *tree) isWeights(name string) bool {
	const maxSize = 1 << 20
	text := t.jsonText(name)
	return network.Resembles(text) || len(text) <= maxSize && (gjson.Get(text, "weights").IsArray() || gjson.Get(text, "Weights").IsArray())
}

// jsonText returns nothing for a file that is not JSON, or is too large to be a bot.
func (t *tree) jsonText(name string) string {
	if !strings.EqualFold(path.Ext(name), ".json") {
		return ""
	}
	text, _ := files.ReadText(t.full(name), network.MaxSize)
	return text
}

func (t *tree) copyFile(name, target string) error {
	file, err := os.Create(target)
	if err != nil {
		return err
	}
	info, err := t.read(name, file)
	if err == nil && info.Mode()&0o100 != 0 {
		err = file.Chmod(0o755)
	}
	return errors.Join(err, file.Close())
}

// CopyPaths copies some of the paths that CopyFolder returned from one folder into a new one.
func CopyPaths(from, to string, paths []string) error {
	t := tree{root: from, paths: paths}
	return t.copyTo(to)
}
