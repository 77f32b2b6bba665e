// Prebuild writes the generated files of a release into a folder, for scripts/release: the sites'
// WebAssembly, overlay.json for "go build -overlay", and each program's licences.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/toolchain"
	"github.com/playfield/playfield/internal/web/export"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: prebuild DIR")
	}
	if err := prebuild(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func writeLicences(ctx context.Context, file, program string, systems ...string) error {
	licences, err := toolchain.Go{}.Licences(ctx, systems, program)
	if err != nil {
		return err
	}
	return os.WriteFile(file, licences, 0o666)
}

func prebuild(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	const program = "./cmd/playfield"
	ctx := context.Background()
	err := errors.Join(
		writeLicences(ctx, filepath.Join(dir, "licences.txt"), program, "linux", "darwin", "windows"),
		writeLicences(ctx, filepath.Join(dir, "class-licences.txt"), "./cmd/playfield-class", "linux"))
	if err != nil {
		return err
	}
	replaced := map[string]string{} // the keys are relative to the folder in which go build runs
	for _, kind := range []export.Kind{export.Games, export.Bots, export.Scripts, export.Studio} {
		engine, err := export.Compile(ctx, toolchain.Source{Package: program}, kind, os.Stderr)
		if err != nil {
			return err
		}
		name := string(kind) + ".zip"
		replaced["internal/web/export/prebuilt/"+name] = filepath.Join(dir, name)
		if err := os.WriteFile(filepath.Join(dir, name), engine.Zip(), 0o666); err != nil {
			return err
		}
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o666)
}
