package network

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
)

// layerFile is a layer as the file has it. Each array is little-endian float32, in base64.
type layerFile struct {
	Type    string   `json:"type"`
	Outputs int      `json:"outputs"`
	Weight  []byte   `json:"weight"`
	Bias    []byte   `json:"bias"`
	Mean    []byte   `json:"mean"`
	Alpha   *float64 `json:"alpha"`
	Epsilon *float64 `json:"epsilon"`
	Min     *float64 `json:"min"`
	Max     *float64 `json:"max"`
}

// layer computes in float64. Its results are then rounded to float32, like the trainer's.
type layer struct {
	outputs int
	apply   func(in []float32, out []float64)
}

var activations = map[string]func(float64) float64{
	"relu":      func(x float64) float64 { return max(x, 0) },
	"tanh":      tanh,
	"sigmoid":   sigmoid,
	"softplus":  softplus,
	"gelu":      gelu,
	"gelu_tanh": geluTanh,
	"silu":      func(x float64) float64 { return x * sigmoid(x) },
	"mish":      func(x float64) float64 { return x * tanh(softplus(x)) },
	"selu":      func(x float64) float64 { return 1.0507009873554805 * elu(x, 1.6732632423543772) },
}

// newLayer checks a layer that has that many inputs.
func newLayer(f layerFile, inputs int) (layer, error) {
	var r fieldReader
	var l layer
	switch f.Type {
	case "linear":
		if f.Outputs < 1 || f.Outputs > maxWidth {
			return l, fmt.Errorf(`"outputs" must be from 1 to %d`, maxWidth)
		}
		weight, bias := r.array("weight", &f.Weight, int64(inputs)*int64(f.Outputs)), r.array("bias", &f.Bias, int64(f.Outputs))
		l, f.Outputs = linear(weight, bias), 0
	case "scale":
		l = scale(r.array("mean", &f.Mean, int64(inputs)), r.array("weight", &f.Weight, int64(inputs)))
	case "layer_norm":
		l = layerNorm(r.array("weight", &f.Weight, int64(inputs)), r.array("bias", &f.Bias, int64(inputs)), r.number("epsilon", &f.Epsilon))
	case "clip":
		low, high := r.number("min", &f.Min), r.number("max", &f.Max)
		l = elementwise(inputs, func(x float64) float64 { return min(max(x, low), high) })
	case "leaky_relu":
		alpha := r.number("alpha", &f.Alpha)
		l = elementwise(inputs, func(x float64) float64 { return max(x, 0) + float64(alpha*min(x, 0)) })
	case "elu":
		alpha := r.number("alpha", &f.Alpha)
		l = elementwise(inputs, func(x float64) float64 { return elu(x, alpha) })
	default:
		if activations[f.Type] == nil {
			return l, fmt.Errorf("the type %s is unknown; there are linear, scale, layer_norm, clip, leaky_relu, elu, %s",
				textfmt.Quote(f.Type), strings.Join(slices.Sorted(maps.Keys(activations)), ", "))
		}
		l = elementwise(inputs, activations[f.Type])
	}
	if r.err == nil && f.hasFields() {
		return l, errors.New("it has a field that its type does not take")
	}
	return l, r.err
}

func (f layerFile) hasFields() bool {
	return f.Outputs != 0 || f.Weight != nil || f.Bias != nil || f.Mean != nil || f.Alpha != nil || f.Epsilon != nil || f.Min != nil || f.Max != nil
}

// fieldReader takes fields out of a layerFile, and keeps the first error.
type fieldReader struct{ err error }

func (r *fieldReader) array(name string, field *[]byte, length int64) []float32 {
	data := *field
	*field = nil
	if r.err == nil && int64(len(data)) != 4*length {
		r.err = fmt.Errorf("%q has %d bytes, and must have 4 for each of %d numbers", name, len(data), length)
	}
	if r.err != nil {
		return nil
	}
	values := make([]float32, length)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		if !isFinite(values[i]) {
			r.err = fmt.Errorf("%q holds %v; the training may have diverged", name, values[i])
			return nil
		}
	}
	return values
}

func (r *fieldReader) number(name string, field **float64) (value float64) {
	if *field != nil {
		value, *field = **field, nil
	} else if r.err == nil {
		r.err = fmt.Errorf("%q is missing", name)
	}
	return value
}

func isFinite(x float32) bool { return math.Abs(float64(x)) <= math.MaxFloat32 }

// linear takes a row of weights for each input, so that it can skip the many inputs that are 0.
// The product of two float32s is exact in a float64, so a fused multiply-add gives the same sum.
func linear(weight, bias []float32) layer {
	return layer{len(bias), func(in []float32, out []float64) {
		for j, b := range bias {
			out[j] = float64(b)
		}
		for i, x := range in {
			if x == 0 {
				continue
			}
			for j, w := range weight[i*len(out):][:len(out)] {
				out[j] += float64(x) * float64(w)
			}
		}
	}}
}

func scale(mean, weight []float32) layer {
	return layer{len(mean), func(in []float32, out []float64) {
		for i, x := range in {
			out[i] = (float64(x) - float64(mean[i])) * float64(weight[i])
		}
	}}
}

func layerNorm(weight, bias []float32, epsilon float64) layer {
	return layer{len(weight), func(in []float32, out []float64) {
		var mean, squares float64
		for _, x := range in {
			mean += float64(x)
		}
		mean /= float64(len(in))
		for i, x := range in {
			out[i] = float64(x) - mean
			squares += float64(out[i] * out[i])
		}
		deviation := math.Sqrt(squares/float64(len(in)) + epsilon)
		for i := range out {
			out[i] = float64(out[i]/deviation*float64(weight[i])) + float64(bias[i])
		}
	}}
}

func elementwise(width int, f func(float64) float64) layer {
	return layer{width, func(in []float32, out []float64) {
		for i, x := range in {
			out[i] = f(float64(x))
		}
	}}
}
