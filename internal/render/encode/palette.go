package encode

import (
	"math"
	"slices"
)

// paletteSize leaves index 0 for pixels that have not changed.
const paletteSize = 255

// palette chooses a frame's colours. Up to paletteSize colours are kept exactly. More are
// quantised, by repeatedly splitting the cluster with the greatest squared error.
type palette struct {
	exact map[uint32]byte // the index of each colour; nil once there are too many

	bins   []bin // by the top six bits of red, green and blue
	used   []int32
	colors []uint32

	last      uint32 // the previous colour looked up, since adjacent pixels are usually equal
	lastIndex byte
}

// bin is a histogram bucket of similar colours.
type bin struct {
	count float64
	sum   [3]float64
	index byte
}

func binOf(color uint32) int32 { return int32(color>>2&63 | color>>10&63<<6 | color>>18&63<<12) }

func (p *palette) reset() {
	if p.bins == nil {
		p.bins = make([]bin, 1<<18)
	}
	for _, i := range p.used {
		p.bins[i] = bin{}
	}
	p.exact = map[uint32]byte{}
	p.used = p.used[:0]
	p.colors = append(p.colors[:0], 0)
	p.last = 0
}

func (p *palette) add(color uint32) {
	b := &p.bins[binOf(color)]
	if b.count == 0 {
		p.used = append(p.used, binOf(color))
	}
	b.count++
	b.sum[0] += float64(color & 255)
	b.sum[1] += float64(color >> 8 & 255)
	b.sum[2] += float64(color >> 16 & 255)
	if color == p.last || p.exact == nil {
		return
	}
	p.last = color
	if _, known := p.exact[color]; !known && len(p.exact) == paletteSize {
		p.exact = nil
	} else if !known {
		p.exact[color] = byte(len(p.colors))
		p.colors = append(p.colors, color)
	}
}

// cluster is a set of bins that will share one palette entry.
type cluster struct {
	bins         []int32
	mean         [3]float64
	channel      int     // the channel with the greatest error
	squaredError float64 // in that channel
}

func (p *palette) newCluster(bins []int32) cluster {
	g := cluster{bins: bins}
	var count float64
	var squares [3]float64
	for _, i := range bins {
		b := &p.bins[i]
		count += b.count
		for c, sum := range b.sum {
			g.mean[c] += sum
			squares[c] += sum * sum / b.count
		}
	}
	for c := range g.mean {
		if squaredError := squares[c] - g.mean[c]*g.mean[c]/count; squaredError > g.squaredError && len(bins) > 1 {
			g.channel = c
			g.squaredError = squaredError
		}
		g.mean[c] /= count
	}
	return g
}

// quantize returns the palette for the colours that were added.
func (p *palette) quantize() []uint32 {
	p.last = 0
	if p.exact != nil {
		return p.colors
	}
	clusters := []cluster{p.newCluster(p.used)}
	for len(clusters) < paletteSize {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].squaredError > worst.squaredError {
				worst = &clusters[i]
			}
		}
		low := 0
		for i, n := range worst.bins {
			if b := &p.bins[n]; b.sum[worst.channel] < worst.mean[worst.channel]*b.count {
				worst.bins[low], worst.bins[i] = n, worst.bins[low]
				low++
			}
		}
		if low == 0 || low == len(worst.bins) {
			break
		}
		high := p.newCluster(worst.bins[low:])
		*worst = p.newCluster(worst.bins[:low])
		clusters = append(clusters, high)
	}
	p.colors = slices.Grow(p.colors[:1], len(clusters))
	for i, g := range clusters {
		p.colors = append(p.colors, uint32(math.Round(g.mean[0]))|uint32(math.Round(g.mean[1]))<<8|uint32(math.Round(g.mean[2]))<<16)
		for _, n := range g.bins {
			p.bins[n].index = byte(i + 1)
		}
	}
	return p.colors
}

// index returns the palette index of a colour that was added.
func (p *palette) index(color uint32) byte {
	if p.exact == nil {
		return p.bins[binOf(color)].index
	}
	if color != p.last {
		p.last = color
		p.lastIndex = p.exact[color]
	}
	return p.lastIndex
}
