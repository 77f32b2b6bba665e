package portable

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

var sampleCount = flag.Int("samples", 150, "how many arguments to try for each function")

// domain draws numbers. Half are spread evenly up to usual, and half have exponents from least to most.
type domain struct {
	usual       float64
	least, most int
	signed      bool
}

func (d domain) draw(r *rand.Rand) float64 {
	x := float64(r.Float64() * d.usual)
	if r.IntN(2) == 0 {
		x = math.Ldexp(1+float64(r.Uint64()>>12)/(1<<52), d.least+r.IntN(d.most-d.least))
	}
	if d.signed && r.IntN(2) == 0 {
		return -x
	}
	return x
}

type function struct {
	name      string
	ours, gos func(x, y float64) float64
	x, y      domain // y is zero for a function of one argument
}

func unary(name string, ours, gos func(float64) float64, x domain) function {
	return function{name, func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return gos(x) }, x, domain{}}
}

var (
	angles    = domain{20, -40, 80, true}
	fractions = domain{1, -40, 0, true}
	exponents = domain{750, -40, 6, true}
	positives = domain{4, -1074, 1023, false}
	anything  = domain{1000, -1074, 1023, true}

	functions = []function{
		unary("sin", Sin, math.Sin, angles), unary("cos", Cos, math.Cos, domain{20, 0, 1023, true}), unary("tan", Tan, math.Tan, angles),
		unary("asin", Asin, math.Asin, fractions), unary("acos", Acos, math.Acos, fractions), unary("atan", Atan, math.Atan, angles),
		unary("exp", Exp, math.Exp, exponents), unary("exp2", Exp2, math.Exp2, domain{1080, -40, 6, true}), unary("expm1", Expm1, math.Expm1, exponents),
		unary("log", Log, math.Log, positives), unary("log2", Log2, math.Log2, positives), unary("log10", Log10, math.Log10, positives),
		unary("log1p", Log1p, math.Log1p, fractions), unary("cbrt", Cbrt, math.Cbrt, anything),
		unary("sinh", Sinh, math.Sinh, exponents), unary("cosh", Cosh, math.Cosh, exponents), unary("tanh", Tanh, math.Tanh, angles.upTo(6)),
		unary("asinh", Asinh, math.Asinh, angles), unary("acosh", Acosh, math.Acosh, domain{0, 0, 50, false}), unary("atanh", Atanh, math.Atanh, fractions),
		{"atan2", Atan2, math.Atan2, anything, anything},
		{"pow", Pow, math.Pow, domain{10, -100, 100, false}, domain{12, -10, 8, true}},
		{"hypot", func(x, y float64) float64 { return Hypot(x, y) }, math.Hypot, anything, anything},
	}
)

func (d domain) upTo(exponent int) domain {
	d.most = exponent
	return d
}

func (f function) samples(count int) (all [][2]float64) {
	r := rand.New(rand.NewPCG(1, 2))
	for len(all) < count {
		var args [2]float64
		args[0] = f.x.draw(r)
		if f.y != (domain{}) {
			args[1] = f.y.draw(r)
		}
		if args[0] != 0 {
			all = append(all, args)
		}
	}
	return all
}

// With -v and -samples, this reports how often CPython's C library disagrees.
func TestResultsAreCorrectlyRounded(t *testing.T) {
	var input strings.Builder
	for _, f := range functions {
		for _, args := range f.samples(*sampleCount) {
			fmt.Fprint(&input, f.name, " ", args[0])
			if f.y != (domain{}) {
				fmt.Fprint(&input, " ", args[1])
			}
			input.WriteByte('\n')
		}
	}
	if exec.Command("python3", "-c", "import sys; sys.exit(sys.version_info < (3, 11))").Run() != nil {
		t.Skip("needs Python 3.11 or newer")
	}
	command := exec.Command("python3", "testdata/reference.py")
	command.Stdin, command.Stderr = strings.NewReader(input.String()), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	words := strings.Fields(string(output))
	for _, f := range functions {
		var unlikeCPython, misrounded int
		for _, args := range f.samples(*sampleCount) {
			cpython, _ := strconv.ParseFloat(words[0], 64)
			exact, _ := strconv.ParseFloat(words[1], 64)
			words = words[2:]
			got := f.ours(args[0], args[1])
			if got != cpython {
				unlikeCPython++
			}
			if got != exact {
				misrounded++
			}
			if math.Nextafter(got, exact) != exact {
				t.Errorf("%s%v = %v, want %v", f.name, args, got, exact)
			}
		}
		t.Logf("%s: of %d, %d differ from CPython and %d are not correctly rounded", f.name, *sampleCount, unlikeCPython, misrounded)
		if misrounded > *sampleCount/1000 {
			t.Errorf("%s: %d results are not correctly rounded", f.name, misrounded)
		}
	}
}

// Recordings depend on these bits, so the hash may never change.
func TestPortableBits(t *testing.T) {
	hash := sha256.New()
	for _, f := range functions {
		for _, args := range f.samples(20000) {
			fmt.Fprintf(hash, "%b", f.ours(args[0], args[1]))
		}
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "41092a832e144845"; got != want {
		t.Errorf("the hash of the results is %s, want %s", got, want)
	}
}

func identical(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

var edges = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1e-300, -1e-300, 5e-324, 1e300, -1e300, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(),
}

func TestSpecialCases(t *testing.T) {
	isSpecial := func(x float64) bool { return x == 0 || !isFinite(x) }
	for _, f := range functions {
		for _, x := range edges {
			for _, y := range edges {
				got, want := f.ours(x, y), f.gos(x, y)
				hasSpecial := isSpecial(x) || f.y != (domain{}) && isSpecial(y)
				if (hasSpecial || math.IsNaN(want) || math.IsNaN(got)) && !identical(got, want) {
					t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestExactResults(t *testing.T) {
	for n := -300; n <= 300; n++ {
		want, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if got := Pow(10, float64(n)); got != want {
			t.Errorf("10**%d = %v", n, got)
		}
		if got := Log10(want); got != float64(n) {
			t.Errorf("log10(%v) = %v", want, got)
		}
		x := float64(n)
		if Cbrt(x*x*x) != x || Log2(Exp2(x)) != x || Exp2(x) != math.Ldexp(1, n) || Hypot(3*x, 4*x) != 5*math.Abs(x) || Pow(x*x, 1.5) != math.Abs(x*x*x) {
			t.Errorf("an identity fails for %d", n)
		}
	}
	if got := Cos(math.Ldexp(6381956970095103, 797)); got != -4.687165924254628e-19 {
		t.Errorf("the cosine of the float that is nearest to a multiple of π/2 is %v", got)
	}
}

func TestMod(t *testing.T) {
	for _, args := range (function{x: anything, y: anything}).samples(5000) {
		for _, y := range []float64{args[1], args[0] / 7, args[0] / (1e13 + 1), edges[math.Float64bits(args[0])%uint64(len(edges))]} {
			if got, want := Mod(args[0], y), math.Mod(args[0], y); !identical(got, want) {
				t.Errorf("Mod(%v, %v) = %v, want %v", args[0], y, got, want)
			}
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, f := range functions {
		b.Run(f.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.ours(0.01+float64(i&1023)*0.006, 1.7)
			}
		})
	}
}
