package pgzero

import (
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
	"github.com/playfield/playfield/internal/textfmt"
)

var animationType = interp.NewType("pgzero.animation.Animation", nil)

// animation changes some attributes of an object on every tick.
type animation struct {
	object, onFinished value
	tween              int
	elapsed, duration  float64
	targets            []target
	running            bool
}

// target is one attribute of an animation.
type target struct {
	name     string
	from, to value
}

// Type implements interp.Object.
func (*animation) Type() *interp.Type { return animationType }

// State implements interp.Object.
func (a *animation) State(c *interp.Codec) {
	c.Value(&a.object)
	c.Value(&a.onFinished)
	c.Int(&a.tween)
	c.Check(a.tween >= 0 && a.tween < len(tweens))
	c.Float(&a.elapsed)
	c.Float(&a.duration)
	c.Bool(&a.running)
	describeEach(c, &a.targets, func(t *target) {
		c.Name(&t.name)
		c.Value(&t.from)
		c.Value(&t.to)
	})
}

func animationOf(v value) *animation { return v.Object().(*animation) }

// animations returns the list of those that are running, oldest first. It may still hold some that stopped during this tick.
func animations(in *machine) *interp.List {
	const root = "pgzero.animations"
	if !in.Root(root).IsSet() {
		in.SetRoot(root, in.NewList())
	}
	return in.Root(root).Object().(*interp.List)
}

func animate(in *machine, args []value) value {
	in.Alloc(3 * interp.ObjectSize)
	a := &animation{object: args[0], duration: in.ToFloat(args[2].Or(interp.Int(1))), onFinished: args[3].Or(interp.None), running: true}
	if args[1].IsSet() {
		a.tween = findTween(in, in.ToText(args[1], "tween"))
	}
	if !a.onFinished.IsNone() && !checkCallback(in, a.onFinished, 0, "on_finished=done") {
		a.onFinished = interp.None
	}
	if args[4].IsSet() {
		for key, to := range args[4].Object().(*interp.Dict).All() {
			name, _ := key.Text()
			from := in.FindAttr(a.object, name)
			if !from.IsSet() {
				in.Teach(interp.ValueError, "This "+in.TypeName(a.object)+" has no attribute "+name+" to animate.", "Give it a starting value first, or check the spelling.")
			}
			if in.Catch(interp.TypeError, func() { between(in, from, to, 0) }) != nil {
				in.Teach(interp.TypeError, name+" cannot be animated from "+describe(in, from)+" to "+describe(in, to)+".",
					"Animate a number to a number, or a pair such as pos to another pair.")
			}
			in.Alloc(interp.ObjectSize)
			a.targets = append(a.targets, target{name, from, to})
		}
	}
	list := animations(in)
	in.Step(len(list.Items) / 2)
	for _, item := range list.Items {
		if other := animationOf(item); other.running && other.object == a.object {
			other.yieldTo(in, a)
		}
	}
	list.Append(in, interp.Of(a))
	return interp.Of(a)
}

func findTween(in *machine, name string) int {
	var names []string
	for _, t := range tweens {
		names = append(names, t.name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		in.Teach(interp.KeyError, "There is no tween called "+textfmt.Quote(name)+".", suggest(name, names, `"`, "The tweens are "+strings.Join(names, ", ")+"."))
	}
	return i
}

// yieldTo gives up the attributes that a newer animation of the same object changes, and stops if that leaves none.
func (a *animation) yieldTo(in *machine, newer *animation) {
	kept := slices.DeleteFunc(slices.Clone(a.targets), func(t target) bool {
		return slices.ContainsFunc(newer.targets, func(other target) bool { return other.name == t.name })
	})
	if len(kept) == 0 && len(a.targets) > 0 {
		a.stop(in, false)
	}
	a.targets = kept
}

func (a *animation) stop(in *machine, complete bool) {
	if !a.running {
		return
	}
	a.running = false
	clockOf(in).timers.rebuild(in) // in Pygame Zero too, this reorders the timers that are due together
	if complete {
		for _, t := range a.targets {
			in.SetAttr(a.object, t.name, t.to)
		}
	}
}

func (a *animation) advance(in *machine) {
	const steps = 20
	in.Step(steps)
	a.elapsed += tickSeconds
	part := a.elapsed / a.duration
	if part > 1 {
		a.stop(in, true)
		if !a.onFinished.IsNone() {
			in.Call(a.onFinished)
		}
		return
	}
	part = tweens[a.tween].curve(part)
	for _, t := range a.targets {
		in.SetAttr(a.object, t.name, between(in, t.from, t.to, part))
	}
}

// between returns the value that is a part of the way between two others. Tuples and lists go item by item.
func between(in *machine, from, to value, part float64) value {
	mix := func(from, to value) value {
		return in.Binary(syntax.Add, from, in.Binary(syntax.Mult, in.Binary(syntax.Sub, to, from), interp.Float(part)))
	}
	isList := from.Type().IsSubtype(interp.ListType)
	if !isList && !from.Type().IsSubtype(interp.TupleType) {
		return mix(from, to)
	}
	items, ends := in.Collect(from), in.Collect(to)
	items = items[:min(len(items), len(ends))]
	for i := range items {
		items[i] = mix(items[i], ends[i])
	}
	if isList {
		return in.NewList(items...)
	}
	return in.NewTuple(items...)
}

// advanceAnimations reports whether there were any. One that starts meanwhile waits for the next tick.
func advanceAnimations(in *machine) (moved bool) {
	list := animations(in)
	for _, item := range list.Items {
		if a := animationOf(item); a.running {
			if fails(in, func() { a.advance(in) }) {
				a.stop(in, false)
			}
			moved = true
		}
	}
	list.Items = slices.DeleteFunc(list.Items, func(item value) bool { return !animationOf(item).running })
	return moved
}

func init() {
	interp.Register[animation]("pgzero.Animation")
	t := animationType
	t.Define(interp.Slots{})
	t.Method("stop(complete=False)", func(in *machine, a []value) value {
		animationOf(a[0]).stop(in, in.Truth(a[1].Or(interp.False)))
		return interp.None
	})
	t.Property("running", func(_ *machine, v value) value { return interp.Bool(animationOf(v).running) }, nil)
	t.Property("object", func(_ *machine, v value) value { return animationOf(v).object }, nil)
	t.Property("t", func(_ *machine, v value) value { return interp.Float(animationOf(v).elapsed) }, nil)
	t.Property("duration",
		func(_ *machine, v value) value { return interp.Float(animationOf(v).duration) },
		func(in *machine, v, to value) { animationOf(v).duration = in.ToFloat(to) })
	t.Property("on_finished",
		func(_ *machine, v value) value { return animationOf(v).onFinished },
		func(_ *machine, v, to value) { animationOf(v).onFinished = to })
	m := module("pgzero.animation")
	m.Set("Animation", interp.Of(t))
	predeclare("animate", define(m, `animate(object, tween="linear", duration=1, on_finished=None, **targets)`, animate))
}
