package toolchain

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsTheEngines(t *testing.T) {
	game := debug.Module{Path: "pond", Version: "v9.0.0"}
	for want, info := range map[string]debug.BuildInfo{
		"v1.2.3": {Main: debug.Module{Path: Engine, Version: "v1.2.3"}},
		"v1.2.4": {Main: game, Deps: []*debug.Module{{Path: Engine, Version: "v1.2.4"}, {Path: "other", Version: "v8.0.0"}}},
		"":       {Main: game, Deps: []*debug.Module{{Path: Engine, Version: "v1.2.5", Replace: &debug.Module{Path: "../x", Version: "(devel)"}}}},
	} {
		if got := engineIn(&info).Version; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
