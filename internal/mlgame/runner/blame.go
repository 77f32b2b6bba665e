package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/playfield/playfield/internal/textfmt"
)

// maxHistory limits, in bytes, the history that is kept from earlier rounds, and a bot's commands in one round.
const maxHistory = 64 << 20

// history is the requests that a game has answered, from which another process can reach its state.
type history struct {
	requests []request
	size     int
	dropped  bool
}

func (h *history) add(r request) {
	if h.dropped {
		return
	}
	r.Replayed = true
	h.requests = append(h.requests, r)
	h.size += 64 // about the size of a request
	for _, command := range r.Commands {
		h.size += len(command)
	}
}

// limit drops the history of a long series of rounds for good.
func (h *history) limit() {
	if h.size > maxHistory {
		*h = history{dropped: true}
	}
}

// call sends a request to the game, and adds it to the history if it succeeds.
func (r *run) call(req request, work string) (reply, error) {
	answer, err := r.host.call(req, work)
	if err == nil {
		r.history.add(req)
	}
	return answer, err
}

// step plays a frame. If the game raises, exits or hangs, a bot is blamed when its command is
// suspect, and a replay of the run fails with that command and succeeds without it. The replay
// then carries on as the game, since the failed frame may have half moved the other players.
func (r *run) step(ctx context.Context, commands []string) (reply, error) {
	answer, failure := r.call(request{Type: "step", Commands: commands}, "a frame")
	if _, seats := errors.AsType[seatsError](failure); failure == nil || seats || r.history.dropped {
		return answer, failure
	}
	suspects := r.suspects(commands, answer.Malformed)
	if suspects == nil {
		return answer, failure
	}
	if _, works := r.retry(ctx, commands); works { // so the failure was chance, or the machine's
		return answer, failure
	}
	without := func(seats []int) []string {
		kept := slices.Clone(commands)
		for _, seat := range seats {
			kept[seat] = ""
		}
		return kept
	}
	answer, works := r.retry(ctx, without(suspects))
	if !works {
		return answer, failure
	}
	// Give back each command that does no harm. The host is always that of the last retry that worked.
	for _, seat := range slices.Backward(slices.Clone(suspects)) {
		others := slices.DeleteFunc(slices.Clone(suspects), func(other int) bool { return other == seat })
		if len(others) == 0 {
			break
		}
		if again, works := r.retry(ctx, without(others)); works {
			answer, suspects = again, others
		}
	}
	r.history.add(request{Type: "step", Commands: without(suspects)})
	for _, seat := range suspects {
		r.forfeit(r.players[seat], "COMMAND_ERROR", fmt.Errorf("the game cannot take its command %s: %s",
			textfmt.Cut(commands[seat], 200), textfmt.Cut(textfmt.ErrorSummary(failure.Error()), 500)))
	}
	return answer, nil
}

// suspects returns the seats whose commands may have caused a failure: those that the game has
// not taken from that seat before, and malformed ones, which it may have ignored until now.
func (r *run) suspects(commands []string, malformed []bool) (seats []int) {
	for seat, command := range commands {
		taken := func(past request) bool { return past.Commands != nil && past.Commands[seat] == command }
		if command != "" && (malformed != nil && malformed[seat] || !slices.ContainsFunc(r.history.requests, taken)) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// retry replays the history in a new process, and then plays a frame. If all that works, the
// new process becomes the host.
func (r *run) retry(ctx context.Context, commands []string) (answer reply, works bool) {
	var current atomic.Bool
	job := r.job
	job.Output = func(line string) {
		if current.Load() && r.job.Output != nil {
			r.job.Output(line)
		}
	}
	h, _, err := r.game.startHost(ctx, job)
	if err != nil {
		return answer, false
	}
	for _, req := range append(slices.Clip(r.history.requests), request{Type: "step", Commands: commands}) {
		if answer, err = h.call(req, "a frame"); err != nil {
			h.process.Close(0)
			return answer, false
		}
	}
	r.host.process.Close(0)
	r.host = h
	current.Store(true)
	return answer, true
}
