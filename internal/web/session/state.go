package session

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/replay"
)

// state is the message that says which screen to show. It is sent when it
// changes, so it holds nothing that changes every tick.
type state struct {
	Type   string `json:"type"`
	Screen string `json:"screen"` // "arcade", "menu", "play" or "reel"
	Game   string `json:"game"`
	Paused bool   `json:"paused"`

	Match    string       `json:"match"`
	Mode     string       `json:"mode"`
	Seed     string       `json:"seed"`
	Bot      string       `json:"bot"`
	Players  []string     `json:"players"`
	Forfeits []string     `json:"forfeits"` // in a recording
	Listens  bool         `json:"listens"`  // a bot is told which keys are held
	Drawn    bool         `json:"drawn"`    // a bot draws on the toggle layers
	Practice bool         `json:"practice"`
	CanUndo  bool         `json:"canUndo"`
	CanSave  bool         `json:"canSave"`
	Ending   ending       `json:"ending,omitzero"`
	Studio   *studioState `json:"studio,omitempty"`

	Title string      `json:"title"`
	Rate  int         `json:"rate"`
	Speed float64     `json:"speed"`
	News  render.News `json:"news,omitzero"`
}

// place is the message that says where a viewer or a studio stands.
type place struct {
	Type     string `json:"type"`
	Position int    `json:"position"`
	Frames   int    `json:"frames"`
	First    int    `json:"first"` // the game's tick at position 0
}

func (s *Session) place() place {
	if s.inStudio() {
		return s.placeInStudio()
	}
	if s.viewer == nil {
		return place{}
	}
	return place{Type: "place", Position: s.viewer.position, Frames: s.viewer.reel.Len()}
}

// ending is what the game-over screen shows.
type ending struct {
	Won     bool     `json:"won"`
	Score   int      `json:"score"`
	Ticks   int      `json:"ticks"`
	Scores  []int    `json:"scores"` // each player's
	Error   string   `json:"error"`
	Figures []figure `json:"figures"`
}

type figure struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

func (s *Session) state() state {
	st := state{Type: "state", Screen: "arcade", Paused: s.clock.stopped()}
	if s.spec != nil {
		st.Screen, st.Game = "menu", s.spec.Name
		st.Practice = s.config.Seed != nil || customised(s.spec, s.config.Settings)
	}
	if v := s.viewer; v != nil {
		st.Screen, st.Title, st.Rate, st.Speed, st.News = "reel", v.reel.Title(), v.reel.Rate(), v.speed, v.news
		_, st.Listens = v.reel.(render.Remote)
		if timeline, ok := v.reel.(*replay.Timeline); ok {
			st.CanSave = true
			for _, player := range timeline.Recording().Players {
				if st.Players = append(st.Players, player.Name); player.Error != "" {
					st.Forfeits = append(st.Forfeits, player.Name+" forfeited: "+player.Error)
				}
			}
		}
	} else if p := s.play; p != nil {
		st.Screen, st.Match, st.Bot, st.Practice = "play", p.id, p.bot, p.practice
		st.Mode, st.Seed = p.match.Setup.Settings["mode"], strconv.FormatUint(p.match.Setup.Seed, 10)
		st.Players, st.Drawn, st.Listens = p.names, p.drawn, p.bot != ""
		st.CanUndo, st.CanSave = p.canUndo(), true
		if s.studio != nil {
			st.Studio, st.Rate = s.studioState(), s.spec.TickRate
		}
		if p.ended() && s.shown() == p.match && !st.Studio.busy() {
			st.Ending = p.ending(s.out.view)
		}
	}
	return st
}

func (p *play) ending(view playfield.View) ending {
	game := p.match.Game
	e := ending{Won: game.Status() == playfield.Won, Score: game.Score(0), Ticks: p.match.Tick, Figures: []figure{}}
	for i, seat := range p.match.Seats {
		if e.Scores = append(e.Scores, game.Score(i)); seat.Err != nil { // all of it is beside the game
			text := seat.Err.Error()
			e.Error = seat.Name + " forfeited: " + text[strings.LastIndex(text, "\n")+1:]
		}
	}
	if err := p.match.Check(); err != nil {
		e.Error = err.Error()
	}
	if reporter, ok := game.(playfield.Reporter); ok {
		for _, f := range reporter.Report(view) {
			e.Figures = append(e.Figures, figure(f))
		}
	}
	return e
}

func (o *output) sendFaults() {
	o.send(map[string]any{"type": "faults", "faults": slices.Sorted(maps.Values(o.config.faults))})
}
