package interp

// identifiedRoot names the list of the values that id has been asked about, apart from instances and classes.
// They have no room for a number, so their place in this list stands for one.
const (
	identifiedRoot = "identified values"
	maxIdentified  = 10_000
)

func builtinID(in *Interp, a []Value) Value {
	const base = 0x5500_0000_0000
	switch a[0].Object().(type) {
	case *Instance, *Type:
		return Int64(in.ID(a[0]))
	}
	if !in.Root(identifiedRoot).IsSet() {
		in.SetRoot(identifiedRoot, in.NewList())
	}
	known, cost := asList(in.Root(identifiedRoot)), 1
	switch o := a[0].Object().(type) { // these are identical if they are equal
	case *Str:
		cost += len(o.Text) >> 7
	case *Bytes:
		cost += len(o.Data) >> 7
	case *BigInt:
		cost += o.BitLen() >> 9
	}
	i := 0
	for ; i < len(known.Items) && !known.Items[i].Is(a[0]); i++ {
		in.Step(cost)
	}
	if i == maxIdentified {
		in.Refuse("the id of more than 10000 built-in values", "Compare with is, or give each thing a number of its own.")
	} else if i == len(known.Items) {
		known.Append(in, a[0])
	}
	return Int64(base + int64(i)<<6)
}

func init() { Builtins.Func("id(object, /)", builtinID) }
