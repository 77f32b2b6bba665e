package encode

import (
	"math"
	"slices"
)

// paletteSize leaves index 0 for pixels that have not changed.
const paletteSize = 255

// palette chooses a frame's colours. Few enough are kept exactly. More are
// grouped, by splitting the group with the greatest error until there are enough.
type palette struct {
	exact map[uint32]byte // while it fits; otherwise nil

	bins   []bin // by the top six bits of red, green and blue
	used   []int32
	colors []uint32

	last      uint32 // neighbours are mostly alike
	lastIndex byte
}

// bin is the pixels of nearly one colour.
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
	p.exact, p.used, p.colors, p.last = map[uint32]byte{}, p.used[:0], append(p.colors[:0], 0), 0
}

func (p *palette) count(color uint32) {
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

// group is bins that will share a colour.
type group struct {
	bins   []int32
	mean   [3]float64
	axis   int     // the channel in which they differ most
	spread float64 // the squared error in that channel
}

func (p *palette) group(bins []int32) group {
	g := group{bins: bins}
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
		if spread := squares[c] - g.mean[c]*g.mean[c]/count; spread > g.spread && len(bins) > 1 {
			g.axis, g.spread = c, spread
		}
		g.mean[c] /= count
	}
	return g
}

// choose returns the colours for the pixels that were counted.
func (p *palette) choose() []uint32 {
	p.last = 0
	if p.exact != nil {
		return p.colors
	}
	groups := []group{p.group(p.used)}
	for len(groups) < paletteSize {
		worst := &groups[0]
		for i := range groups {
			if groups[i].spread > worst.spread {
				worst = &groups[i]
			}
		}
		low := 0
		for i, n := range worst.bins {
			if b := &p.bins[n]; b.sum[worst.axis] < worst.mean[worst.axis]*b.count {
				worst.bins[low], worst.bins[i] = n, worst.bins[low]
				low++
			}
		}
		if low == 0 || low == len(worst.bins) {
			break
		}
		high := p.group(worst.bins[low:])
		*worst = p.group(worst.bins[:low])
		groups = append(groups, high)
	}
	p.colors = slices.Grow(p.colors[:1], len(groups))
	for i, g := range groups {
		p.colors = append(p.colors, uint32(math.Round(g.mean[0]))|uint32(math.Round(g.mean[1]))<<8|uint32(math.Round(g.mean[2]))<<16)
		for _, n := range g.bins {
			p.bins[n].index = byte(i + 1)
		}
	}
	return p.colors
}

// index returns the place in the palette of a colour that was counted.
func (p *palette) index(color uint32) byte {
	if p.exact == nil {
		return p.bins[binOf(color)].index
	}
	if color != p.last {
		p.last, p.lastIndex = color, p.exact[color]
	}
	return p.lastIndex
}
