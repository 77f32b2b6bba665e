package session

import (
	"bytes"
	"hash/maphash"
	"image"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/render/media/container"
	"github.com/playfield/playfield/internal/web/catalog"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/scene"
)

// frameWindow is how many frames may be on their way to the page. Past that,
// frames are not even drawn, so a slow viewer costs the game nothing.
const frameWindow = 10

// noTimeline differs from every real one.
var noTimeline = protocol.Timeline{Position: -1}

// Connection remembers what one page has been sent, and sends only what has changed.
// Its zero value stands for a page that is away.
type Connection struct {
	transport     Transport
	greeted       bool // the page has said hello
	view          playfield.View
	waitingGuests int  // goes into every state
	upright       bool // see protocol.View

	onlyGame     *playfield.Spec // the one game that the page knows, if there is only one
	language     string          // in which the games were described
	assets       map[string]bool // by key
	coversSent   int
	botLinesSent int // 0 if the page has none of this match's
	state        protocol.State
	timeline     protocol.Timeline
	picture      render.Picture // whose stage the page has
	stage        protocol.StageJSON
	stageView    playfield.View // for which that stage was made

	stale    bool // the page's frame is out of date
	inFlight int
	lastSent time.Time              // of a frame
	sounds   []string               // since the last frame that was sent
	bitmaps  map[string]*image.RGBA // of the last frame that was sent
	frame    scene.Frame
	buffer   []byte
}

// Present reports whether a page is connected, and has said hello.
func (c *Connection) Present() bool { return c.greeted }

// Congested reports whether the page has fallen behind with its frames.
func (c *Connection) Congested() bool { return c.inFlight >= frameWindow }

// congestedFor returns how long the page has been too far behind to be sent a frame.
func (c *Connection) congestedFor() time.Duration {
	if !c.Congested() {
		return 0
	}
	return time.Since(c.lastSent)
}

// Send sends a message, if the page is present.
func (c *Connection) Send(message protocol.Message) {
	if c.greeted {
		c.send(message)
	}
}

func (c *Connection) send(message protocol.Message) {
	data, err := protocol.Encode(message)
	if err != nil {
		c.fail(err)
	} else if c.transport != nil {
		c.transport.SendText(data)
	}
}

// fail sends an error, even to a page that has not said hello.
func (c *Connection) fail(err error) { c.send(protocol.Failure{Text: errorText(err)}) }

func (c *Connection) greet(config *Config, view protocol.View) {
	*c = Connection{transport: c.transport, greeted: true, view: viewOf(view), upright: view.Upright, assets: map[string]bool{}, timeline: noTimeline}
	c.sendArcade(config, config.Game)
	c.sendFileErrors(config)
}

func (c *Connection) sendFileErrors(config *Config) {
	c.Send(protocol.FileErrors{Errors: slices.Sorted(maps.Values(config.fileErrors))})
}

// offerGames describes the games again if the page's language has changed, or if the only
// game has, as a script does when it is saved.
func (c *Connection) offerGames(config *Config, open *playfield.Spec) {
	only := c.onlyGame
	if only != nil && open != nil {
		only = open
	}
	if c.greeted && (only != c.onlyGame || c.language != c.view.Language) {
		c.sendArcade(config, only)
		c.state = protocol.State{} // the page opens the game afresh with the next one
	}
}

func (c *Connection) sendArcade(config *Config, only *playfield.Spec) {
	c.onlyGame = only
	c.language = c.view.Language
	specs := config.Games
	if only != nil {
		specs = []*playfield.Spec{only}
	}
	arcade := protocol.Arcade{Games: []catalog.Game{}, Presets: config.Settings, Fixed: config.Game != nil || config.viewsOnly()}
	arcade.Projects = config.NewWorkspace != nil
	arcade.Rooms = config.Directory != nil
	arcade.Project = config.ProjectID
	for _, spec := range specs {
		arcade.Games = append(arcade.Games, catalog.Describe(spec, c.language))
	}
	if arcade.Projects {
		for _, spec := range config.Games {
			arcade.BotGames = append(arcade.BotGames, protocol.BotGame{Name: spec.Name, Title: catalog.Describe(spec, c.language).Title})
		}
	}
	for _, bot := range config.Bots {
		arcade.Bots = append(arcade.Bots, bot.Name)
	}
	if config.Seed != nil {
		arcade.Seed = strconv.FormatUint(*config.Seed, 10)
	}
	c.Send(arcade)
}

func (c *Connection) setView(view protocol.View) {
	if view.Language != c.view.Language {
		c.stage = c.stage[:0] // to be sent again; not nil, because the page still has one
	}
	c.view, c.upright = viewOf(view), view.Upright
	c.coversSent = 0
	c.invalidateStage()
}

// invalidateStage notes that the picture's stage may have changed.
func (c *Connection) invalidateStage() { c.picture = nil }

func (c *Connection) acknowledge(frames int) { c.inFlight = max(c.inFlight-max(frames, 0), 0) }

// Ticked notes that the picture has moved on by one tick, and keeps that tick's sounds.
func (c *Connection) Ticked(picture render.Picture) {
	c.stale = true
	c.sounds = picture.AppendSounds(c.sounds)
	slices.Sort(c.sounds)
	c.sounds = slices.Compact(c.sounds)
}

// Jumped notes that the picture has gone to another tick, which makes no sound.
func (c *Connection) Jumped() {
	c.stale = true
	c.sounds = c.sounds[:0]
}

// Show sends whichever of these the page lacks. The picture and the timeline may be nil.
func (c *Connection) Show(state protocol.State, picture render.Picture, timeline *protocol.Timeline) {
	if !c.greeted {
		return
	}
	state.Guests = c.waitingGuests
	if !reflect.DeepEqual(state, c.state) {
		if state.Match != c.state.Match {
			c.botLinesSent = 0
		}
		c.state = state
		c.Send(state)
	}
	if picture == nil {
		return
	}
	// When a script fails to draw, its last good frame stays on the screen.
	if m, mayFail := picture.(interface{ DrawErr() error }); mayFail && c.stage != nil && m.DrawErr() != nil {
		c.sendTimeline(timeline)
		return
	}
	if picture != c.picture {
		c.changePicture(picture)
	}
	if c.Congested() {
		return
	}
	c.sendTimeline(timeline)
	if c.stale {
		c.sendFrame()
	}
}

func (c *Connection) changePicture(picture render.Picture) {
	if c.picture != nil {
		c.Jumped()
	}
	c.picture = picture
	c.stale = true
	c.inFlight = 0
	c.stageView = c.view
	stage := picture.Stage(c.stageView)
	if stage.Turned && !c.upright { // as between the pads of a phone on its side
		c.stageView.Portrait = false
		stage = picture.Stage(c.stageView)
	}
	if encoded := c.encodeStage(stage); !bytes.Equal(encoded, c.stage) {
		c.stage = encoded
		c.Send(protocol.Stage{Stage: encoded})
	}
}

func (c *Connection) sendTimeline(timeline *protocol.Timeline) {
	if timeline == nil {
		c.timeline = noTimeline
	} else if *timeline != c.timeline {
		c.timeline = *timeline
		c.Send(c.timeline)
	}
}

func (c *Connection) sendFrame() {
	c.frame.Reset()
	c.picture.Draw(&c.frame, c.stageView)
	c.frame.Sounds = append(c.frame.Sounds, c.sounds...)
	c.omitKnownBitmaps()
	c.buffer = protocol.AppendFrame(c.buffer[:0], &c.frame)
	c.transport.SendText(bytes.Clone(c.buffer))
	c.stale = false
	c.sounds = c.sounds[:0]
	c.inFlight++
	c.lastSent = time.Now()
}

// omitKnownBitmaps takes the pixels out of the frame's bitmaps that the page still has.
func (c *Connection) omitKnownBitmaps() {
	known := c.bitmaps
	c.bitmaps = nil
	if len(c.frame.Bitmaps) == 0 {
		return
	}
	c.bitmaps = map[string]*image.RGBA{}
	c.frame.Bitmaps = slices.Clone(c.frame.Bitmaps) // the game may have given its own slice
	for i, bitmap := range c.frame.Bitmaps {
		c.bitmaps[bitmap.ID] = bitmap.Picture
		if known[bitmap.ID] == bitmap.Picture {
			c.frame.Bitmaps[i].Picture = nil
		}
	}
}

var assetSeed = maphash.MakeSeed()

// encodeStage sends the assets that the page lacks, and returns the stage with
// their keys in place of paths.
func (c *Connection) encodeStage(stage scene.Stage) protocol.StageJSON {
	for _, list := range []*[]scene.Asset{&stage.Images, &stage.Sounds, &stage.Music, &stage.Fonts} {
		*list = slices.Clone(*list)
		for i, asset := range *list {
			key := strconv.FormatUint(maphash.Bytes(assetSeed, asset.Data), 36)
			(*list)[i].Path = key
			if !c.assets[key] {
				c.assets[key] = true
				data, turn := container.Strip(asset.Data)
				c.Send(protocol.Asset{Key: key, Transpose: turn.Transpose, FlipX: turn.FlipX, FlipY: turn.FlipY})
				c.transport.SendBinary(data)
			}
		}
	}
	data, _ := stage.MarshalJSON() // it holds nothing that JSON refuses
	return data
}
