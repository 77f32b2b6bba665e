package raster

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/playfield/playfield/scene"
)

func TestACancelledFrameIsNotDrawnOrCached(t *testing.T) {
	red := scene.RGB(0xff0000)
	corners := []scene.Point{{X: 0, Y: 0}, {X: 8, Y: 0}, {X: 8, Y: 8}}
	frame := scene.Frame{Background: scene.Layer{scene.Rect(0, 0, 8, 8, red)}}
	p := New(scene.Stage{Width: 8, Height: 8, Color: scene.RGB(0)})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for range 3 { // enough for the background to be cached
		if _, err := p.DrawContext(ctx, &frame, Options{}); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
	}
	p.done = ctx.Done()
	p.polygon(corners, &transform{zoom: 1}, solid(red))
	p.edges(corners, &transform{zoom: 1}, outlineWidth, solid(red))
	if slices.Contains(p.pix, solid(red)) {
		t.Error("pixels were drawn after the cancellation")
	}
	if _, err := p.DrawContext(t.Context(), &frame, Options{}); err != nil || p.pix[0] != solid(red) {
		t.Errorf("the next frame lacks its background: %v", err)
	}
}
