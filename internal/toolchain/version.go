package toolchain

import (
	"cmp"
	"runtime/debug"
)

// engineIn is EngineModule for any program.
func engineIn(info *debug.BuildInfo) (engine debug.Module) {
	for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if module.Path == Engine {
			engine = *cmp.Or(module.Replace, module)
		}
	}
	if engine.Version == "(devel)" {
		engine.Version = ""
	}
	return engine
}

// EngineModule returns the Playfield module that this program was built with. Its Version is
// empty if Go recorded none, and its Sum is empty if it came from a local folder.
func EngineModule() debug.Module {
	info, _ := debug.ReadBuildInfo()
	return engineIn(cmp.Or(info, &debug.BuildInfo{}))
}
