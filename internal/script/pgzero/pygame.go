package pgzero

import (
	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

// The versions whose behaviour the library follows.
const pgzeroVersion, pygameVersion = "1.3.0", "2.6.1"

var pygameError = interp.NewExceptionType("pygame.error", interp.RuntimeError)

func exit(in *machine, args []value) value {
	if args[0].IsSet() {
		in.Throw(in.NewExceptionOf(interp.SystemExit, args[0]))
	}
	in.Throw(in.NewExceptionOf(interp.SystemExit))
	return value{}
}

const launchedRoot = "pgzero.launched"

// TakeLaunched reports whether the script has called pgzrun.go since the last call.
func TakeLaunched(in *interp.Interp) bool {
	launched := in.Root(launchedRoot).IsSet()
	in.SetRoot(launchedRoot, value{})
	return launched
}

func init() {
	module("pgzero").Set("__version__", interp.Literal(pgzeroVersion))
	module("pgzrun").Func("go()", func(in *machine, _ []value) value { // Playfield runs the game once the top level has ended
		in.SetRoot(launchedRoot, interp.True)
		return interp.None
	})
	for _, name := range []string{"exit", "quit"} {
		predeclare(name, define(module("pgzero.game"), name+"(code=None)", exit))
	}
	const runsIt = "Playfield runs the game itself. Start the file with import pgzrun, and end it with pgzrun.go()."
	refuse("pgzero", "runner spellcheck soundfmt", runsIt)
	refuse("pgzero.game", "PGZeroGame DISPLAY_FLAGS", runsIt)
	refuse("pgzrun", "sys mod", runsIt)
	refuse("pgzero", "ptext", "Use screen.draw.text, which has the same options.")
	refuse("pgzero.loaders", "fonts getfont", `Name the font where it is used, as in screen.draw.text("Hi", (0, 0), fontname="pixel").`)
	refuse("pgzero.loaders", "root set_root", "Keep the folders images, sounds, music and fonts beside the game's main file.")

	pygame := module("pygame")
	pygame.Set("__version__", interp.Literal(pygameVersion))
	pygame.Set("ver", interp.Literal(pygameVersion))
	module("pygame.version").Set("ver", interp.Literal(pygameVersion))
	pygame.Set("error", interp.Of(pygameError))
	pygame.Func("init()", func(in *machine, _ []value) value { return newPoint(in, 5, 0) }) // how many modules started, and failed to
	pygame.Func("get_init()", func(*machine, []value) value { return interp.True })
	pygame.Func("quit()", func(in *machine, _ []value) value {
		if host.Of(in).Tick == 0 { // it follows pgzrun.go(), and is meant for when the game is over
			return interp.None
		}
		return exit(in, []value{{}})
	})
	eachNumbered("QUIT=256 KEYDOWN=768 KEYUP MOUSEMOTION=1024 MOUSEBUTTONDOWN MOUSEBUTTONUP MOUSEWHEEL USEREVENT=32866", setConstant)

	defineEvents()
	refuse("pygame", "sprite", "Use Actors, and keep them in lists.")
	refuse("pygame", "Mask", "Make one with pygame.mask.from_surface.")
	refuse("pygame", "surfarray sndarray pixelarray pixelcopy PixelArray BufferProxy gfxdraw", "Draw with screen.draw, or load a picture from the images folder.")
	refuse("pygame", "freetype", "Use screen.draw.text.")
	refuse("pygame", "camera midi scrap cursors Cursor threads", "A game has only the keyboard, the mouse, its picture and its sounds.")
	refuse("pygame", "Vector3", "Use Vector2, or a list of three numbers.")
	refuse("pygame.math", "Vector3", "Use Vector2, or a list of three numbers.")

	maths := module("pygame.math")
	maths.Func("clamp(value, min, max)", func(in *machine, a []value) value {
		switch {
		case in.Less(a[0], a[1]):
			return a[1]
		case in.Less(a[2], a[0]):
			return a[2]
		}
		return a[0]
	})
	maths.Func("lerp(a, b, weight)", func(in *machine, a []value) value {
		weight := in.ToFloat(a[2])
		if weight < 0 || weight > 1 {
			in.Raise(interp.ValueError, "weight must be in range [0, 1]")
		}
		return interp.Float(float64(in.ToFloat(a[0])*(1-weight)) + float64(in.ToFloat(a[1])*weight))
	})

	time := module("pygame.time")
	time.Func("get_ticks()", func(in *machine, _ []value) value { return interp.Int64(host.Of(in).Now().Milliseconds()) })
	for _, name := range []string{"wait", "delay"} {
		time.Func(name+"(milliseconds)", func(in *machine, a []value) value {
			in.CallMethod(interp.Of(in.Import("time")), "sleep", interp.Float(max(in.ToFloat(a[0]), 0)/1000))
			return a[0]
		})
	}
	refuse("pygame.time", "set_timer", "Use clock.schedule_interval(function, seconds).")
	time.Set("Clock", interp.Of(frameClockType))
	frameClockType.HasFields = true
	frameClockType.Define(interp.Slots{})
	for _, signature := range []string{"tick(framerate=0)", "get_time()"} {
		frameClockType.Method(signature, func(*machine, []value) value { return interp.Int((1000 + host.TickRate/2) / host.TickRate) })
	}
	frameClockType.Method("get_fps()", func(*machine, []value) value { return interp.Float(host.TickRate) })
}

// frameClockType is pygame's Clock. Every frame takes the same time, whatever rate it is asked for.
var frameClockType = interp.NewType("pygame.time.Clock", nil)

// defineEvents defines pygame.event and pygame.joystick as a Pygame Zero game finds them: the hooks have taken
// every event, and there is no joystick, since a gamepad works the keys.
func defineEvents() {
	const ownLoop = "Playfield runs the game's loop, as Pygame Zero does. Put its parts in update(), draw(), on_key_down(key) and on_mouse_down(pos)."
	event := module("pygame.event")
	event.Func("get(eventtype=None)", func(in *machine, _ []value) value {
		if host.Of(in).Tick == 0 {
			in.Refuse("a game loop of your own", ownLoop)
		}
		warnOnce(in, "pygame.event.get() gives no events, because they go to hooks such as on_key_down(key).")
		return in.NewList()
	})
	event.Func("pump()", doNothing)
	event.Func("clear(eventtype=None)", doNothing)
	refuse("pygame.event", "Event post poll wait peek set_grab set_allowed set_blocked custom_type", ownLoop)

	joystick := module("pygame.joystick")
	joystick.Func("init()", doNothing)
	joystick.Func("quit()", doNothing)
	joystick.Func("get_count()", func(*machine, []value) value { return interp.Int(0) })
	joystick.Func("Joystick(id)", func(in *machine, _ []value) value {
		in.Teach(pygameError, "There is no joystick.", "A gamepad already works the keys that the game tests, so use keyboard.")
		return value{}
	})
}
