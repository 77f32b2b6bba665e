// Carry compiles the WebAssembly that a release carries. From the module's root:
//
//	go run ./internal/site/carry DIR
//	go build -overlay DIR/overlay.json ./cmd/playfield
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/playfield/playfield/internal/site"
	"github.com/playfield/playfield/internal/toolchain"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: carry DIR")
	}
	if err := carry(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func carry(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	replaced := map[string]string{} // go build takes these paths from its own folder
	for _, kind := range []site.Kind{site.Games, site.Scripts} {
		engine, err := site.Compile(context.Background(), toolchain.Source{Package: "./cmd/playfield"}, kind, os.Stderr)
		if err != nil {
			return err
		}
		name := string(kind) + ".zip"
		replaced["internal/site/carried/"+name] = filepath.Join(dir, name)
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
