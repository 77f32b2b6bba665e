package session

import (
	"testing"
	"testing/synctest"
	"time"
)

// stallingScreen takes no tick at its first wake, as when the machine stalls just then.
type stallingScreen struct {
	clock        clock
	wakes, ticks int
}

func (s *stallingScreen) runDueTicks() error {
	s.wakes++
	for s.wakes > 1 && s.clock.take(false) {
		s.ticks++
	}
	return nil
}

func (*stallingScreen) Handle(Event) error { return nil }
func (s *stallingScreen) Update()          { s.clock.schedule(false) }
func (s *stallingScreen) Close()           { s.clock.stop() }

func TestTheClockGoesOnAfterAWakeThatTakesNoTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, screen := New(new(Config)), new(stallingScreen)
		s.do(func() error {
			screen.clock.init(&s.env, screen.runDueTicks)
			screen.clock.start(100)
			s.env.show(screen)
			return nil
		})
		time.Sleep(time.Second + time.Millisecond)
		s.Close()
		if screen.ticks != 100 {
			t.Errorf("%d ticks ran in a second, want 100", screen.ticks)
		}
	})
}

func TestABatchOfTicksEndsAfterItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var batch tickBatch
		time.Sleep(time.Second) // a stall before the first tick
		ticks := 0
		for ; batch.allowsAnother(); ticks++ {
			time.Sleep(20 * time.Millisecond)
		}
		if ticks != 3 {
			t.Errorf("the batch ran %d ticks of 20 ms, want 3", ticks)
		}
	})
}
