package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Licences gathers the licences of Go and of the modules that a build links, which must be
// distributed with it.
// The target is a package, after any flags of the build.
func (g Go) Licences(ctx context.Context, target ...string) ([]byte, error) {
	root, err := g.Run(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	listed, err := g.Run(ctx, append([]string{"list", "-buildvcs=false", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"}, target...)...)
	var all []byte
	for _, module := range slices.Compact(slices.Sorted(strings.SplitSeq("Go "+root+"\n"+listed, "\n"))) {
		name, dir, _ := strings.Cut(module, " ")
		if text := licenceIn(dir); text != nil {
			all = fmt.Appendf(all, "== %s\n\n%s\n", name, text)
		}
	}
	return all, err
}

func licenceIn(dir string) []byte {
	entries, _ := os.ReadDir(dir) // a module need not have one
	for _, entry := range entries {
		if name := strings.ToUpper(entry.Name()); strings.HasPrefix(name, "LICEN") || name == "COPYING" {
			if text, err := os.ReadFile(filepath.Join(dir, entry.Name())); err == nil {
				return text
			}
		}
	}
	return nil
}
