package pgzero

import "github.com/playfield/playfield/internal/script/interp"

func init() {
	m := module("pygame.display")
	m.Unsupported = "get_caption iconify set_gamma"
	refuse("pygame.display", "Info get_desktop_sizes list_modes", "Give WIDTH and HEIGHT fixed numbers. The page fits the picture to the window.")
	for _, signature := range []string{"init()", "quit()", "flip()", "update(*rects)"} {
		m.Func(signature, doNothing) // the page shows every frame by itself
	}
	m.Func("get_surface()", func(*machine, []value) value { return interp.Of(screenSurface) })
	m.Func("get_window_size()", func(in *machine, _ []value) value { return newPixel(in, screenOf(in).Bounds().Max) })
	ignores := func(signature, warning string) {
		m.Func(signature, func(in *machine, _ []value) value {
			warnOnce(in, warning)
			return interp.None
		})
	}
	ignores("set_caption(title, icontitle=None)", `pygame.display.set_caption has no effect here. Set TITLE = "..." at the top of the file.`)
	ignores("set_icon(surface)", "pygame.display.set_icon has no effect here, since the game runs in a page.")
	ignores("toggle_fullscreen()", "pygame.display.toggle_fullscreen has no effect here. Use the browser's full screen.")
	m.Func("set_mode(size=(0, 0), flags=0, depth=0, display=0, vsync=0)", func(in *machine, _ []value) value {
		warnOnce(in, "pygame.display.set_mode has no effect here. WIDTH and HEIGHT give the size, and the page fits it to the window.")
		return interp.Of(screenSurface)
	})
	setConstant("FULLSCREEN", -1<<31)
	setConstant("RESIZABLE", 0x10)
	setConstant("NOFRAME", 0x20)
	setConstant("SCALED", 0x200)
	setConstant("HWSURFACE", 1)
	setConstant("DOUBLEBUF", 1<<30)
	setConstant("RLEACCEL", 0x4000)
}
