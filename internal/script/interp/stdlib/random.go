package stdlib

import (
	"crypto/sha512"
	"math"
	"math/big"
	"slices"

	"github.com/playfield/playfield/internal/script/interp"
	"github.com/playfield/playfield/internal/script/interp/syntax"
)

var (
	randomModule = newModule("random")
	randomType   = interp.NewType("random.Random", nil)
)

// defineRandom defines a function of the module, and the method of the same name.
func defineRandom(signature string, run func(r *Random, in *interp.Interp, a []interp.Value) interp.Value) {
	randomModule.Func(signature, func(in *interp.Interp, a []interp.Value) interp.Value { return run(Generator(in), in, a) })
	randomType.Method(signature, func(in *interp.Interp, a []interp.Value) interp.Value {
		return run(a[0].Object().(*Random), in, a[1:])
	})
}

func init() {
	interp.Register[Random]("random.Random")
	randomModule.Set("Random", interp.Of(randomType))
	randomModule.refuses("SystemRandom", "Use random.Random(), which follows the game's seed, so that the game can be replayed.")
	randomModule.lacks("betavariate binomialvariate gammavariate vonmisesvariate")
	randomType.Unsupported = "betavariate binomialvariate gammavariate vonmisesvariate gauss_next VERSION"
	randomType.Constructor("Random(x=None)", func(in *interp.Interp, a []interp.Value) interp.Value {
		in.Alloc(4 * stateWords)
		r := new(Random)
		r.reseed(in, a[0])
		return interp.Of(r)
	})
	defineRandom("seed(a=None, version=2)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		if a[1].IsSet() && a[1] != interp.Int(2) {
			in.Refuse("random.seed with a version other than 2", "Leave the version out.")
		}
		r.reseed(in, a[0])
		return interp.None
	})
	defineRandom("getstate()", (*Random).getState)
	defineRandom("setstate(state)", (*Random).setState)
	defineRandom("random()", func(r *Random, _ *interp.Interp, _ []interp.Value) interp.Value { return interp.Float(r.Float()) })
	defineRandom("getrandbits(k, /)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return in.NewInt(r.bigBits(in, bitCount(in, a[0])))
	})
	defineRandom("randbytes(n)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		count := bitCount(in, in.Binary(syntax.Mult, a[0], interp.Int(8)))
		return in.NewBytes(string(r.littleEndianBits(in, count)[:count/8]))
	})
	defineRandom("randint(a, b)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value { return r.RandInt(in, a[0], a[1]) })
	defineRandom("randrange(start, stop=None, step=1)", func(r *Random, in *interp.Interp, a []interp.Value) interp.Value {
		return r.randRange(in, a[0], a[1], a[2].Or(interp.Int(1)))
	})
}

func (r *Random) reseed(in *interp.Interp, v interp.Value) {
	in.Step(2 * stateWords)
	var key []uint32
	plain := v.Unwrap()
	text, isText := v.Text()
	if _, ok := plain.Object().(*interp.ByteArray); ok {
		plain = in.Call(interp.Of(interp.BytesType), plain)
	}
	if data, ok := plain.Object().(*interp.Bytes); ok {
		text, isText = data.Data, true
	}
	switch seeds, drawsSeeds := in.Root(seedsRoot).Object().(*Random); {
	case !v.Given() && drawsSeeds:
		key = seedKey(seeds.bigBits(in, 64))
	case !v.Given():
		const root = "random.seedings"
		count := in.Root(root).Or(interp.Int(0)).Int64() + 1
		in.SetRoot(root, interp.Int64(count))
		key = withHostSeed(in, []uint32{uint32(count), 0})
	case isText:
		in.Step(len(text))
		sum := sha512.Sum512([]byte(text))
		key = seedKey(new(big.Int).SetBytes(append([]byte(text), sum[:]...)))
	case plain.IsFloat():
		key = seedKey(new(big.Int).SetUint64(uint64(in.Hash(plain))))
	case v.Type().IsSubtype(interp.IntType):
		key = seedKey(toBig(in, v))
		in.Step(4 * len(key))
	default:
		in.Raise(interp.TypeError, "The only supported seed types are: None,\nint, float, str, bytes, and bytearray.")
	}
	if isClockReading(in, plain) {
		key = withHostSeed(in, key)
	}
	r.seed(key)
}

const seedsRoot = "random.seeds"

// DrawSeedsFrom makes each generator that is given no seed take 64 bits from random.Random(seed).
func DrawSeedsFrom(in *interp.Interp, seed uint64) {
	seeds := new(Random)
	seeds.seed(seedKey(new(big.Int).SetUint64(seed)))
	in.SetRoot(seedsRoot, interp.Of(seeds))
}

// withHostSeed makes the key of a script that asks for a new sequence each time it runs.
func withHostSeed(in *interp.Interp, key []uint32) []uint32 {
	seed := hostOf(in).Seed()
	return append(key, uint32(seed), uint32(seed>>32))
}

func (r *Random) getState(in *interp.Interp, _ []interp.Value) interp.Value {
	words := make([]interp.Value, 0, stateWords+1)
	for _, w := range &r.words {
		words = append(words, interp.Int64(int64(w)))
	}
	return in.NewTuple(interp.Int(3), in.NewTuple(append(words, interp.Int(r.next))...), r.nextGauss)
}

func (r *Random) setState(in *interp.Interp, a []interp.Value) interp.Value {
	if version := in.GetItem(a[0], interp.Int(0)); !in.Equal(version, interp.Int(3)) {
		in.Raise(interp.ValueError, "state with version %s passed to Random.setstate() of version 3", in.Str(version))
	}
	words, ok := in.GetItem(a[0], interp.Int(1)).Object().(*interp.Tuple)
	if !ok {
		in.Raise(interp.TypeError, "state vector must be a tuple")
	}
	if len(words.Items) != stateWords+1 {
		in.Raise(interp.ValueError, "state vector is the wrong size")
	}
	in.Step(stateWords)
	state := Random{next: in.ToInt(words.Items[stateWords]), nextGauss: in.GetItem(a[0], interp.Int(2))}
	if state.next < 0 || state.next > stateWords {
		in.Raise(interp.ValueError, "invalid state")
	}
	for i := range state.words {
		state.words[i] = uint32(in.ToInt(words.Items[i]))
	}
	*r = state
	return interp.None
}

func bitCount(in *interp.Interp, v interp.Value) int {
	count := in.ToInt(v)
	if count < 0 {
		in.Raise(interp.ValueError, "number of bits must be non-negative")
	}
	return count
}

func (r *Random) bigBits(in *interp.Interp, count int) *big.Int {
	data := r.littleEndianBits(in, count)
	slices.Reverse(data)
	return new(big.Int).SetBytes(data)
}

// belowValue is Below for an int of any size.
func (r *Random) belowValue(in *interp.Interp, n interp.Value) interp.Value {
	if n.IsInt() {
		return interp.Int64(int64(r.Below(in, uint64(n.Int64()))))
	}
	for limit := toBig(in, n); ; {
		if drawn := r.bigBits(in, limit.BitLen()); drawn.Cmp(limit) < 0 {
			return in.NewInt(drawn)
		}
	}
}

// RandInt is random.randint(low, high).
func (r *Random) RandInt(in *interp.Interp, low, high interp.Value) interp.Value {
	if a, b := low.Int64(), high.Int64(); low.IsInt() && high.IsInt() && a <= b && b < math.MaxInt64 {
		return interp.Int64(a + int64(r.Below(in, uint64(b-a)+1)))
	}
	return r.randRange(in, low, in.Binary(syntax.Add, high, interp.Int(1)), interp.Int(1))
}

func (r *Random) randRange(in *interp.Interp, start, stop, step interp.Value) interp.Value {
	zero, one := interp.Int(0), interp.Int(1)
	first := in.Index(start)
	if !stop.Given() {
		if step != one {
			in.Raise(interp.TypeError, "Missing a non-None stop argument")
		}
		if !in.Less(zero, first) {
			in.Raise(interp.ValueError, "empty range for randrange()")
		}
		return r.belowValue(in, first)
	}
	width, stride := in.Binary(syntax.Sub, in.Index(stop), first), in.Index(step)
	if stride == one {
		if !in.Less(zero, width) {
			in.Raise(interp.ValueError, "empty range in randrange(%s, %s)", in.Str(start), in.Str(stop))
		}
		return in.Binary(syntax.Add, first, r.belowValue(in, width))
	}
	if stride == zero {
		in.Raise(interp.ValueError, "zero step for randrange()")
	}
	count := in.Unary(syntax.USub, in.Binary(syntax.FloorDiv, in.Unary(syntax.USub, width), stride))
	if !in.Less(zero, count) {
		in.Raise(interp.ValueError, "empty range in randrange(%s, %s, %s)", in.Str(start), in.Str(stop), in.Str(step))
	}
	return in.Binary(syntax.Add, first, in.Binary(syntax.Mult, stride, r.belowValue(in, count)))
}
