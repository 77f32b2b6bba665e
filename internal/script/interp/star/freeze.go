package star

import "github.com/playfield/playfield/internal/script/interp"

// Lockable is a host's container that can be frozen.
type Lockable interface{ Lock() *interp.Lock }

// Unfreezable is the Base of a host's instance that Freeze leaves alone, with all that is inside it.
type Unfreezable interface{ Unfreezable() }

// LockOf returns a container's lock, or nil for a value that cannot change.
func LockOf(v interp.Value) *interp.Lock {
	switch o := v.Object().(type) {
	case *interp.Instance:
		return &o.Lock
	case *interp.List:
		return &o.Lock
	case *interp.Dict:
		return &o.Lock
	case *interp.Set:
		return &o.Lock
	case Lockable:
		return o.Lock()
	}
	return nil
}

// Freeze freezes a value, such as a module, and all that it reaches. It counts no steps.
func Freeze(in *interp.Interp, v interp.Value) {
	in.Walk(v, func(reached interp.Value) bool {
		if _, spared := interp.BaseOf(reached).(Unfreezable); spared {
			return false
		}
		if lock := LockOf(reached); lock != nil {
			*lock = interp.Frozen
		}
		return true
	})
}
