package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Licences gathers the licences of Go and of the modules that a build links on any of the
// systems, which are values of GOOS. They must be distributed with the build.
// The target is a package, after any flags of the build.
func (g Go) Licences(ctx context.Context, systems []string, target ...string) ([]byte, error) {
	root, err := g.Run(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := []string{"Go " + root}
	for _, system := range systems {
		lister := g
		lister.Env = append(slices.Clone(g.Env), "GOOS="+system)
		listed, err := lister.Run(ctx, append([]string{"list", "-buildvcs=false", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"}, target...)...)
		if err != nil {
			return nil, err
		}
		modules = append(modules, strings.Split(listed, "\n")...)
	}
	slices.Sort(modules)
	var all []byte
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, " ")
		if text := licenceIn(dir); text != nil {
			all = fmt.Appendf(all, "== %s\n\n%s\n", name, text)
		}
	}
	return all, nil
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
