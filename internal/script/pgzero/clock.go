package pgzero

import (
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/script/host"
	"github.com/playfield/playfield/internal/script/interp"
)

// tickSeconds is the time that passes on every tick.
const tickSeconds = 1.0 / host.TickRate

// maxTimers is how many calls may be scheduled at once.
const maxTimers = 100_000

var clockType = interp.NewType("pgzero.clock.Clock", nil)

// clock holds the calls that are scheduled. As in Pygame Zero, it keeps nothing alive: a call is
// dropped if its function, or its method's object, can be reached only through the clock.
type clock struct {
	now      float64 // a sum of ticks, with the rounding of one
	timers   timerHeap
	eachTick []value
}

type timer struct {
	due, interval float64 // interval is 0 for a single call
	callback      value
}

// Type implements interp.Object.
func (*clock) Type() *interp.Type { return clockType }

// State implements interp.Object.
func (k *clock) State(c *interp.Codec) {
	c.Float(&k.now)
	c.Values(&k.eachTick)
	describeEach(c, (*[]timer)(&k.timers), func(t *timer) {
		c.Float(&t.due)
		c.Float(&t.interval)
		c.Value(&t.callback)
	})
}

func clockOf(in *machine) *clock { return rootOf[clock](in, "pgzero.clock") }

// timerHeap is a binary heap with the sifting of Python's heapq, which decides the order of timers that are due together.
type timerHeap []timer

func (h *timerHeap) push(t timer) {
	*h = append(*h, t)
	h.raise(0, len(*h)-1)
}

func (h *timerHeap) pop() timer {
	first, last := (*h)[0], len(*h)-1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	if last > 0 {
		h.sink(0)
	}
	return first
}

func (h timerHeap) rebuild(in *machine) {
	in.Step(len(h))
	for i := len(h)/2 - 1; i >= 0; i-- {
		h.sink(i)
	}
}

// raise moves a timer up to its place, but not above top.
func (h timerHeap) raise(top, i int) {
	for ; i > top && h[i].due < h[(i-1)/2].due; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

// sink moves a timer down to a leaf, and then up to its place.
func (h timerHeap) sink(top int) {
	i := top
	for child := 2*i + 1; child < len(h); child = 2*i + 1 {
		if child+1 < len(h) && !(h[child].due < h[child+1].due) {
			child++
		}
		h[i], h[child] = h[child], h[i]
		i = child
	}
	h.raise(top, i)
}

// checkCallback checks a function where it is passed, since the later call has no line in the script.
// It reports false, with a warning, for one whose call would fail, since Pygame Zero carries on after that.
func checkCallback(in *machine, callback value, values int, example string) bool {
	if !in.Callable(callback) {
		in.Teach(interp.TypeError, "A function to call later is needed here, but this is "+describe(in, callback)+".",
			"Write the function's name without brackets, as in "+example+". With brackets it is called at once.")
	}
	given := [2]string{"no values", "one value"}[values]
	if method, isMethod := callback.Object().(*interp.Method); isMethod {
		callback, values = method.Function, values+1
	}
	function, isDef := callback.Object().(*interp.Function)
	if isDef && !function.Params().Accepts(values) {
		warnOnce(in, function.Name()+" will not be called, because it would be given "+given+". Change its parameters to fit.")
		return false
	}
	return true
}

func (k *clock) schedule(in *machine, callback, delay value, repeats bool) {
	if !in.Callable(callback) && in.Callable(delay) {
		in.Teach(interp.TypeError, "The function and the delay are the wrong way round.", "Put the function first, as in clock.schedule(fire, 1.0).")
	}
	if !checkCallback(in, callback, 0, "clock.schedule(fire, 1.0)") {
		return
	}
	seconds, isNumber := in.TryFloat(delay)
	if !isNumber {
		in.Teach(interp.TypeError, "A delay is a number of seconds, but this is "+describe(in, delay)+".", "Write it as in clock.schedule(fire, 1.0).")
	}
	t := timer{due: k.now + seconds, callback: callback}
	if repeats {
		t.interval = max(seconds, tickSeconds/2) // any interval below a tick means every tick
	}
	k.makeRoom(in)
	k.timers.push(t)
}

func (k *clock) makeRoom(in *machine) {
	in.Alloc(interp.ObjectSize)
	if len(k.timers)+len(k.eachTick) >= maxTimers {
		in.Refuse("more than 100,000 scheduled calls", "schedule_interval keeps repeating by itself, so call it once, and not in update.")
	}
}

func (k *clock) unschedule(in *machine, callback value) {
	in.Step(len(k.timers) + len(k.eachTick))
	// Only identity counts, so no code of the script's runs while the heap is out of order.
	same := func(other value) bool { return sameCallback(other, callback) }
	k.timers = slices.DeleteFunc(k.timers, func(t timer) bool { return same(t.callback) })
	k.timers.rebuild(in)
	k.eachTick = slices.DeleteFunc(slices.Clone(k.eachTick), same)
}

func sameCallback(a, b value) bool {
	first, isMethod := a.Object().(*interp.Method)
	second, isMethodToo := b.Object().(*interp.Method)
	return a == b || isMethod && isMethodToo && *first == *second
}

// isAlive reports whether the script still holds a callback, and warns if it does not.
func (k *clock) isAlive(in *machine, callback value) bool {
	switch o := callback.Object().(type) {
	case *interp.Method:
		_, isInstance := o.Receiver.Object().(*interp.Instance)
		if isInstance && !in.Reaches(o.Receiver, k) {
			warnOnce(in, "The clock did not call "+in.TypeName(o.Receiver)+"."+host.FunctionName(callback)+
				", because nothing else holds its object. As in Pygame Zero, keep the object in a variable or a list. If it is meant to be gone, use clock.unschedule.")
			return false
		}
	case *interp.Function:
		if !in.Reaches(callback, k) {
			warnOnce(in, "The clock did not call "+o.Name()+
				", because nothing else holds that function. As in Pygame Zero, define it at the top level, or keep it in a variable.")
			return false
		}
	}
	return true
}

// advance lets a tick pass, and reports whether anything was called or moved.
func (k *clock) advance(in *machine) (fired bool) {
	k.now += tickSeconds
	fired = advanceAnimations(in)
	for _, callback := range k.eachTick {
		if k.isAlive(in, callback) {
			k.call(in, callback, interp.Float(tickSeconds))
			fired = true
		} else {
			k.unschedule(in, callback)
		}
	}
	for len(k.timers) > 0 && k.timers[0].due <= k.now {
		const steps = 20
		in.Step(steps)
		t := k.timers.pop()
		if !k.isAlive(in, t.callback) {
			continue
		}
		if t.interval != 0 {
			k.timers.push(timer{k.now + t.interval, t.interval, t.callback})
		}
		k.call(in, t.callback)
		fired = true
	}
	return fired
}

// call calls a function that is due, and unschedules it if it fails.
func (k *clock) call(in *machine, callback value, args ...value) {
	if fails(in, func() { in.Call(callback, args...) }) {
		k.unschedule(in, callback)
	}
}

// fails runs a timer or an animation, and reports whether it raised an exception. Pygame Zero prints that and
// carries on, which real games rely on, so here it is a warning.
func fails(in *machine, run func()) bool {
	raised := in.Catch(interp.ExceptionType, run)
	if raised == nil {
		return false
	}
	const explainingSteps = 1_000_000 // which Try does not count
	in.Step(explainingSteps)
	err, game := in.Try(func() { panic(raised) }), host.Of(in)
	place := ""
	if len(err.Stack) > 0 {
		place = fmt.Sprintf("%s:%d", err.Stack[0].File, err.Stack[0].Line)
	}
	if isFirstWarning(in, place) {
		f := game.Explain(err, game.Hook)
		game.Warn(host.Warning{Text: f.Error() + "\n  As in Pygame Zero, this ends the timer or the animation, and the game goes on.", Fault: f})
	}
	return true
}

func init() {
	interp.Register[clock]("pgzero.Clock")
	m := module("pgzero.clock")
	add := func(signature string, run func(in *machine, k *clock, a []value)) {
		define(m, signature, func(in *machine, a []value) value {
			run(in, clockOf(in), a)
			return interp.None
		})
	}
	add("clock.schedule(callback, delay)", func(in *machine, k *clock, a []value) { k.schedule(in, a[0], a[1], false) })
	add("clock.schedule_unique(callback, delay)", func(in *machine, k *clock, a []value) {
		k.unschedule(in, a[0])
		k.schedule(in, a[0], a[1], false)
	})
	add("clock.schedule_interval(callback, delay=None, *, interval=None)", func(in *machine, k *clock, a []value) {
		k.schedule(in, a[0], a[1].Or(a[2]).Or(interp.None), true) // the documentation names it one way, and Pygame Zero the other
	})
	add("clock.unschedule(callback)", func(in *machine, k *clock, a []value) { k.unschedule(in, a[0]) })
	add("clock.each_tick(callback)", func(in *machine, k *clock, a []value) {
		if checkCallback(in, a[0], 1, "clock.each_tick(move)") {
			k.makeRoom(in)
			k.eachTick = append(k.eachTick, a[0])
		}
	})
	add("clock.clear()", func(in *machine, k *clock, _ []value) {
		k.timers, k.eachTick = nil, nil
		for item := range in.Each(interp.Of(animations(in))) {
			animationOf(item).running = false
		}
	})
	const runsIt = "Playfield runs the clock, at 60 ticks a second. Use clock.schedule, or count the ticks in update."
	refuse("pgzero.clock", "tick", runsIt)
	m.Set("Clock", interp.Of(clockType)) // games import it for annotations
	clockType.Constructor("Clock()", func(in *machine, _ []value) value {
		in.Refuse("a Clock of your own", runsIt)
		return value{}
	})
	m.Set("clock", interp.Of(m))
	predeclare("clock", interp.Of(m))
}
