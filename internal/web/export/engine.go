package export

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/playfield/playfield/internal/toolchain"
	"github.com/playfield/playfield/internal/web/export/shrink"
)

// Kind says which WebAssembly a site needs.
type Kind string

// The kinds of site.
const (
	Games   Kind = "games"   // the program's own, without the interpreter
	Bots    Kind = "bots"    // Games, with the code that runs networks
	Scripts Kind = "scripts" // the interpreter, without the games
	Studio  Kind = "studio"  // the interpreter, the studio and the bundled games
)

// prebuilt holds KIND.zip in a release, whose build adds them with "go build -overlay".
//
//go:embed prebuilt
var prebuilt embed.FS

// Engine returns a site's WebAssembly, with its loader and licences. It compiles
// them unless they are prebuilt. Call it on the main goroutine.
func Engine(ctx context.Context, kind Kind, progress io.Writer) (Files, error) {
	if packed, err := prebuilt.ReadFile("prebuilt/" + string(kind) + ".zip"); err == nil {
		return unzip(packed)
	}
	source, err := toolchain.FindSource(ctx)
	var engine Files
	if err == nil {
		engine, err = Compile(ctx, source, kind, progress)
	}
	if errors.Is(err, toolchain.ErrMissing) {
		err = fmt.Errorf("this program must compile a site's WebAssembly, and %w, or use a release of Playfield, which carries it", err)
	}
	return engine, err
}

// Compile builds what Engine returns.
func Compile(ctx context.Context, source toolchain.Source, kind Kind, progress io.Writer) (Files, error) {
	goTool := toolchain.Go{Dir: source.Dir, Env: []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}}
	root, err := goTool.Run(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "playfield-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	target := map[Kind][]string{
		Games:   {"-tags=slim", source.Package},
		Bots:    {"-tags=slim,sitebots", source.Package},
		Scripts: {toolchain.Engine + "/internal/web/export/scripthost"},
		Studio:  {toolchain.Engine + "/internal/web/export/studiohost"},
	}[kind]

	fmt.Fprint(progress, "Compiling the WebAssembly, which takes about a minute the first time ")
	builder := goTool
	output := filepath.Join(scratch, "game.wasm")
	builder.Progress = progressDots{progress}
	// Without inlining the download is a tenth smaller. The interpreter keeps it, or scripts would be several times slower.
	flags := []string{
		"build", "-v", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output,
		"-gcflags=all=-l", "-gcflags=" + toolchain.Engine + "/internal/script/interp=",
	}
	_, err = builder.Run(ctx, append(flags, target...)...)
	fmt.Fprintln(progress)
	if err != nil {
		return nil, err
	}

	engine := Files{}
	module, err := os.ReadFile(output)
	if err == nil {
		engine["game.wasm"] = shrink.Module(module)
		engine["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	}
	if err == nil {
		engine["licences.txt"], err = goTool.Licences(ctx, []string{"js"}, target...)
	}
	return engine, err
}

// progressDots shows a dot for each line that is written to it.
type progressDots struct{ to io.Writer }

func (d progressDots) Write(text []byte) (int, error) {
	fmt.Fprint(d.to, strings.Repeat(".", bytes.Count(text, []byte("\n"))))
	return len(text), nil
}
