package session

import (
	"bytes"
	"encoding/json"
	"hash/maphash"
	"reflect"
	"slices"
	"strconv"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/scene"
)

// frameWindow is how many frames may be on their way to the page. Past that,
// frames are not even drawn, so a slow viewer costs the game nothing.
const frameWindow = 10

// output is what one connection has been sent, and what it is still owed.
type output struct {
	conn    Conn
	config  *Config // set by the page's hello; until then nothing is shown
	view    playfield.View
	assets  map[string]bool
	covered int // how many of the front page's pictures it has

	offered  *playfield.Spec // the one game that the page knows, if there is only one
	language string          // in which the games were described
	lesson   lesson

	state   state
	place   place
	picture render.Picture // whose stage the page has
	stage   []byte

	stale    bool // the page's frame is out of date
	inFlight int
	sounds   []string // since the last frame that was sent
	frame    scene.Frame
	buffer   []byte
}

func (o *output) send(message any) {
	if data, err := json.Marshal(message); err == nil && o.conn != nil {
		o.conn.SendText(data)
	}
}

func (o *output) fail(err error) { o.send(map[string]string{"type": "error", "message": err.Error()}) }

func (o *output) greet(config *Config) {
	*o = output{conn: o.conn, view: o.view, config: config, assets: map[string]bool{}}
	o.sendArcade(config.Game)
	o.sendFaults()
}

// offer describes the games again if the page's language has changed, or if the
// only game has, as a script does.
func (o *output) offer(spec *playfield.Spec) {
	if o.offered == nil || spec == nil {
		spec = o.offered
	}
	if o.config != nil && (spec != o.offered || o.language != o.view.Language) {
		o.sendArcade(spec)
		o.state = state{}
	}
}

func (o *output) sendArcade(only *playfield.Spec) {
	config, specs := o.config, o.config.Games
	if o.offered, o.language = only, o.view.Language; only != nil {
		specs = []*playfield.Spec{only}
	}
	games, seed := []catalog.Game{}, ""
	for _, spec := range specs {
		games = append(games, catalog.Describe(spec, o.language))
	}
	if config.Seed != nil {
		seed = strconv.FormatUint(*config.Seed, 10)
	}
	o.send(map[string]any{
		"type": "arcade", "games": games, "presets": config.Settings, "seed": seed,
		"fixed": config.Game != nil || config.Reel != nil,
	})
}

func (o *output) setView(view playfield.View) {
	if view.Language != o.view.Language {
		o.stage = o.stage[:0] // to be sent again; not nil, for the page still has one
	}
	o.view, o.covered = view, 0
	o.restage()
}

// restage notes that the picture's stage may have changed.
func (o *output) restage() { o.picture = nil }

func (o *output) acknowledge(frames int) { o.inFlight = max(o.inFlight-max(frames, 0), 0) }

// ticked notes that the picture has moved on by one tick.
func (o *output) ticked(picture render.Picture) {
	o.stale = true
	o.sounds = picture.AppendSounds(o.sounds)
	slices.Sort(o.sounds)
	o.sounds = slices.Compact(o.sounds)
}

// jumped notes that the picture has gone to another tick, which is silent.
func (o *output) jumped() { o.stale, o.sounds = true, o.sounds[:0] }

// update sends whatever has changed.
func (o *output) update(picture render.Picture, now state, at place) {
	if o.config == nil {
		return
	}
	if !reflect.DeepEqual(now, o.state) {
		o.state = now
		o.send(now)
	}
	o.sendCovers()
	if picture == nil {
		return
	}
	// The last good frame stays on show.
	if m, live := picture.(interface{ DrawErr() error }); live && o.stage != nil && m.DrawErr() != nil {
		o.sendPlace(at)
		return
	}
	if picture != o.picture {
		if o.picture != nil {
			o.jumped()
		}
		o.picture, o.stale, o.inFlight = picture, true, 0
		if stage := o.encodeStage(picture.Stage(o.view)); !bytes.Equal(stage, o.stage) {
			o.stage = stage
			o.send(map[string]any{"type": "stage", "stage": json.RawMessage(stage)})
		}
	}
	if o.inFlight >= frameWindow {
		return
	}
	if o.sendPlace(at); o.stale {
		o.sendFrame()
	}
}

func (o *output) sendPlace(at place) {
	if at != o.place {
		if o.place = at; at.Type != "" {
			o.send(at)
		}
	}
}

func (o *output) sendFrame() {
	o.frame.Reset()
	o.picture.Draw(&o.frame, o.view)
	o.frame.Sounds = append(o.frame.Sounds, o.sounds...)
	o.buffer = append(o.frame.AppendJSON(append(o.buffer[:0], `{"type":"frame","frame":`...)), '}')
	o.conn.SendText(bytes.Clone(o.buffer))
	o.stale, o.sounds = false, o.sounds[:0]
	o.inFlight++
}

func (o *output) owesCovers() bool {
	return o.state.Screen == "arcade" && o.config.Reel == nil && o.covered < len(o.config.Games)
}

// sendCovers sends only one in a Worker, where a game takes a second to paint its art.
func (o *output) sendCovers() {
	view := o.view
	view.Portrait, view.Debug = false, false
	for o.owesCovers() {
		spec := o.config.Games[o.covered]
		o.covered++
		cover := coverOf(spec)
		stage := cover.Stage(view)
		stage.Sounds, stage.Music = nil, nil
		var frame scene.Frame
		cover.Draw(&frame, view)
		o.send(map[string]any{"type": "cover", "game": spec.Name, "stage": json.RawMessage(o.encodeStage(stage)), "frame": frame})
		if inWorker {
			return
		}
	}
}

// coverOf returns a match, with no players, that stands as a game's picture.
func coverOf(spec *playfield.Spec) *match.Match {
	if spec.Cover != nil {
		return &match.Match{Spec: spec, Game: spec.Cover()}
	}
	setup, _ := spec.Setup(0, nil) // the defaults cannot fail
	return match.New(spec, setup, nil)
}

var assetSeed = maphash.MakeSeed()

// encodeStage sends the assets that the page lacks, and returns the stage with
// their keys in place of paths.
func (o *output) encodeStage(stage scene.Stage) []byte {
	for _, list := range []*[]scene.Asset{&stage.Images, &stage.Sounds, &stage.Music} {
		*list = slices.Clone(*list)
		for i, asset := range *list {
			key := strconv.FormatUint(maphash.Bytes(assetSeed, asset.Data), 36)
			(*list)[i].Path = key
			if !o.assets[key] {
				o.assets[key] = true
				o.send(map[string]string{"type": "asset", "key": key})
				o.conn.SendBinary(asset.Data)
			}
		}
	}
	data, _ := stage.MarshalJSON() // it holds nothing that JSON refuses
	return data
}
