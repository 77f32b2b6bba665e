package gym

import "testing"

func TestSpinnerRestsWhileRequestsComeLate(t *testing.T) {
	polls, ready := 0, false
	s := spinner{readable: func() bool { polls++; return ready }}
	s.wait()
	s.wait()
	polls, ready = 0, true
	for range restSteps {
		s.wait()
	}
	if polls != 0 {
		t.Errorf("%d polls during the rest", polls)
	}
	s.wait()
	s.wait()
	if polls != 2 {
		t.Errorf("%d polls for two requests after the rest", polls)
	}
}
