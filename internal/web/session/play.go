package session

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
)

// play is a live match.
type play struct {
	id       string
	request  *request // that started it
	match    *match.Match
	recorder *replay.Recorder
	person   person
	names    []string // of the players
	bot      string   // who plays, if no person does
	drawn    bool     // a bot has drawn over the game
	reported uint64   // a bit for each seat whose forfeit has been announced
	practice bool     // sets no best score, and allows undo
	stopped  bool     // the player has quit, or every seat has forfeited
	// moves holds, for an Undoer, the tick on which each move was completed.
	moves []int
}

func (s *Session) newPlay(spec *playfield.Spec, r *request) (*play, error) {
	seed, chosen, err := chooseSeed(s.config, r)
	if err != nil {
		return nil, err
	}
	return s.startPlay(spec, r, seed, chosen)
}

func (s *Session) startPlay(spec *playfield.Spec, r *request, seed uint64, practice bool) (*play, error) {
	config := s.config
	setup, err := spec.Setup(seed, merged(config.Settings, r.Settings))
	if err != nil {
		return nil, err
	}
	p := &play{id: strconv.FormatUint(rand.Uint64(), 36), request: r, practice: r.Practice || practice || customised(spec, setup.Settings)}
	seats, err := p.seat(spec, setup, config.Bots, &s.link)
	if err != nil {
		return nil, err
	}
	p.match = match.New(spec, setup, seats)
	if spec.Pointer {
		stage := p.match.Stage(playfield.View{})
		p.person.input.Pointer = playfield.Pointer{X: int32(stage.Width / 2), Y: int32(stage.Height / 2)}
	}
	if p.recorder = replay.Record(p.match); config.Script != nil {
		p.recorder.KeepSnapshots()
	}
	return p, nil
}

func merged(under, over playfield.Values) playfield.Values {
	values := playfield.Values{}
	maps.Copy(values, under)
	maps.Copy(values, over)
	return values
}

// chooseSeed takes the page's seed, else the command line's, else a random one
// short enough to copy by hand.
func chooseSeed(config *Config, r *request) (seed uint64, chosen bool, err error) {
	switch {
	case r.Seed != nil && strings.TrimSpace(*r.Seed) != "":
		if seed, err = strconv.ParseUint(strings.TrimSpace(*r.Seed), 10, 64); err != nil {
			err = fmt.Errorf("the seed %s is not a whole number from 0 up", textfmt.Quote(*r.Seed))
		}
		return seed, true, err
	case r.Seed == nil && config.Seed != nil:
		return *config.Seed, true, nil
	}
	return rand.Uint64N(1e9), false, nil
}

// customised reports whether a setting that bars a best score has been changed.
func customised(spec *playfield.Spec, values playfield.Values) bool {
	return slices.ContainsFunc(spec.Settings, func(s playfield.Setting) bool {
		isMode := s.Name == "mode" && s.Type == playfield.ChoiceSetting
		value, given := values[s.Name]
		return given && !isMode && !s.Preference && value != s.Default
	})
}

func (p *play) ended() bool { return p.stopped || p.match.Game.Status() != playfield.Running }

func (p *play) step() bool {
	undoer, counts := p.match.Game.(playfield.Undoer)
	before := 0
	if counts {
		before = undoer.Moves()
	}
	stepped := p.match.Step()
	p.noteDrawing()
	p.stopped = !stepped && p.match.Err() == nil
	if counts && p.practice && undoer.Moves() > before {
		p.moves = append(p.moves, p.match.Tick)
	}
	return stepped
}

func (p *play) canUndo() bool {
	_, counts := p.match.Game.(playfield.Undoer)
	return counts && p.practice && p.bot == "" && len(p.names) == 1
}

// undo goes back to where the last completed move began.
func (p *play) undo() error {
	if len(p.moves) < 2 {
		return p.rewind(0)
	}
	return p.rewind(p.moves[len(p.moves)-2])
}

func (p *play) rewind(tick int) error {
	if err := p.recorder.Rewind(tick); err != nil {
		return err
	}
	kept, _ := slices.BinarySearch(p.moves, tick+1)
	p.moves, p.stopped = p.moves[:kept], false
	return nil
}

// person is the player whose inputs come from the page.
type person struct {
	input  playfield.Input
	tapped bool // input.Presses holds a tap action
	click  bool // the pointer went down since the last tick
}

func (p *person) receive(spec *playfield.Spec, r *request) {
	known := func(action int) bool { return action >= 0 && action < len(spec.Actions) }
	p.input.Held = 0
	for _, action := range r.Held {
		if known(action) {
			p.input.Held = p.input.Held.With(playfield.Action(action))
		}
	}
	for _, action := range r.Presses {
		if known(action) && len(p.input.Presses) < match.MaxPresses {
			p.input.Presses = append(p.input.Presses, playfield.Action(action))
			p.tapped = p.tapped || spec.Actions[action].Tap
		}
	}
	if spec.Pointer && r.Pointer != nil {
		p.click = p.click || r.Pointer.Down && !p.input.Pointer.Down
		p.input.Pointer = *r.Pointer
	}
}

// release lets go of everything, and leaves the pointer where it is.
func (p *person) release() {
	*p = person{input: playfield.Input{Pointer: playfield.Pointer{X: p.input.Pointer.X, Y: p.input.Pointer.Y}}}
}

// Input implements match.Player.
func (p *person) Input(_ *match.Match, in *playfield.Input) error {
	in.Held, in.Pointer = p.input.Held, p.input.Pointer
	in.Pointer.Down = in.Pointer.Down || p.click // the shortest click lasts a tick
	in.Presses = append(in.Presses, p.input.Presses...)
	p.input.Presses, p.tapped, p.click = p.input.Presses[:0], false, false
	return nil
}
