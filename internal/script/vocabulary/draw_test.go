package vocabulary_test

import (
	"reflect"
	"testing"

	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/scene"
)

// A rect takes the quick way only if its colour is the very object that was last named. So a script that alternates
// between two equal names never does, and is otherwise the same.
func TestQuickRectsLookAndCountLikeOthers(t *testing.T) {
	for _, body := range []string{
		"for i in range(9):\n    box(i * 120 - 30, -0.0, 20.5, 1e9)\n    if i % 3 == 1:\n        image('ship', i, 0)",
		"camera(10, 20)\nbox(0, 0, 5, 5)\nbox(30, 30, -5, 5)\nbox(30, 30, 0, 5)\nbox(True, 30, 9, 9)\nbox(40, 40, 2, 2)",
		"box(1, 1, 1, 1)\nbox(2, 2, 2, 2)\nbox(-9, -9, 9000, 9000)\nbox(3, 3, 3, 3)",
		"box(1, 1, 1, 1)\nbox(2, 2, 2, 2)\nif ticks() > 1:\n    print(screen.surface.get_at((3, 3)))\nbox(3, 3, 3, 3)",
		"box(1, 1, 1, 1)\nbox(2, 2, 2, 2)\nif ticks() == 3:\n    box(float('nan'), 0, 1, 1)",
		"for i in range(7000 * ticks()):\n    box(1, 1, 1, 1)",
	} {
		type result struct {
			steps          []int64
			fault          string
			printed        []string
			shown, resumed scene.Frame
		}
		play := func(second string) (r result) {
			p := vmtest.OpenPython("a, b = ''.join(['r', 'ed']), ''.join(['r', 'ed'])\nnames = [a, " + second + "]\n" +
				"def box(x, y, w, h):\n    names.reverse()\n    rect(x, y, w, h, names[0])\ndef update():\n    pass\n" + vmtest.Def("draw", body))
			if f := p.Run(); f != nil {
				t.Fatal(f)
			}
			for range 3 {
				f := p.Machine.Step(p.Read(vmtest.Input{}))
				r.steps, r.printed = append(r.steps, p.Machine.Steps()), append(r.printed, p.Machine.Printed()...)
				if f != nil {
					r.fault = f.Error()
					return r
				}
			}
			p.Machine.Snapshot().Restore().Paint().Draw(&r.resumed)
			p.Machine.Paint().Draw(&r.shown)
			if len(r.shown.Objects) == 0 {
				t.Errorf("%s\ndraws nothing", body)
			}
			return r
		}
		if quick, usual := play("a"), play("b"); !reflect.DeepEqual(quick, usual) {
			t.Errorf("%s\ngives %+v,\nand the usual way %+v", body, quick, usual)
		}
	}
}
