package files

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// Linked returns the path of a file that a file in folder names, with either kind
// of slash. The name is untrusted, so a network path is refused.
func Linked(folder, name string) (string, error) {
	path := strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(path, "//") || strings.HasPrefix(path, "/??/") { // Windows has both forms
		return "", fmt.Errorf("%s: network paths are not followed; copy the file to this computer", textfmt.Printable(name))
	}
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return path, nil
	}
	return filepath.Join(folder, path), nil
}

// RefuseSpecial fails for a folder, device or pipe, whose reading might never
// end. A missing file passes, since reading it says why.
func RefuseSpecial(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: this is a folder, device or pipe; name an ordinary file", path)
	}
	return nil
}
