package session

import (
	"strings"
	"time"

	"github.com/playfield/playfield/internal/render"
	"github.com/playfield/playfield/internal/replay"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/web/protocol"
)

const (
	// pollInterval is how often a live stream is asked for new frames.
	pollInterval = time.Second / 120
	// maxCatchUp is the most frames of a live stream whose sounds are played at once.
	maxCatchUp = 30
)

// viewer is the screen that plays a recording or a stream of scenes.
type viewer struct {
	env      *Env
	source   render.Source
	timeline *replay.Timeline // the source, if it is a recording
	stream   render.Stream    // the source, if it is a stream
	clock    clock
	position int
	speed    float64

	status render.Status // of the stream
	// following keeps a live stream at its newest frame, whatever its pace.
	following     bool
	pollScheduled bool
	// resultLanguage is that of the result that the page has, or nil if it has none.
	resultLanguage *string
}

func newViewer(env *Env, source render.Source) *viewer {
	v := &viewer{env: env, source: source, speed: 1}
	v.timeline, _ = source.(*replay.Timeline)
	if v.timeline != nil {
		v.source = replayPicture{v.timeline}
	}
	v.stream, _ = source.(render.Stream)
	v.clock.init(env, v.runDueTicks)
	return v
}

// start plays from the first frame.
func (v *viewer) start() error {
	v.setPaused(false)
	if v.stream != nil {
		return v.poll()
	}
	return v.jump(0)
}

func (v *viewer) Handle(event Event) error {
	switch event := event.(type) {
	case protocol.Hello:
		v.resultLanguage = nil
		v.snapshots().SetIdle(false)
		if v.status.Live { // a stream goes on being watched
			v.setPaused(false)
			return v.jump(v.last())
		}
	case Disconnected:
		v.setPaused(true)
		v.snapshots().SetIdle(true)
	case protocol.Pause:
		return v.pause(event.Paused)
	case protocol.Seek:
		return v.jump(event.Tick)
	case protocol.SetSpeed:
		v.speed = min(max(event.Speed, 0.1), 16)
		v.setPaused(v.clock.stopped())
	case protocol.Keys:
		if interactive, ok := v.source.(render.InteractiveStream); ok {
			interactive.SetKeys(limitKeys(event.Keys))
		}
	case protocol.Save:
		if v.timeline == nil {
			return errNoMatch
		}
		return v.env.download(v.timeline.Recording())
	}
	return nil
}

// pause plays from the start again if it is asked to resume at the end.
func (v *viewer) pause(paused bool) error {
	if !paused && v.ended() {
		if err := v.jump(0); err != nil {
			return err
		}
	}
	if paused != v.clock.stopped() {
		v.setPaused(paused)
	}
	return nil
}

// setPaused runs the clock at the source's rate or slower. Higher speeds skip frames.
func (v *viewer) setPaused(paused bool) {
	v.clock.stop()
	if !paused {
		v.clock.start(float64(v.source.Rate()) * min(v.speed, 1))
	}
}

func (v *viewer) last() int   { return max(v.source.Len()-1, 0) }
func (v *viewer) ended() bool { return v.position >= v.last() && !v.status.Live }

func (v *viewer) seek(frame int) error {
	v.position = min(max(frame, 0), v.last())
	v.following = v.status.Live && v.position == v.last()
	return v.source.Seek(v.position)
}

// jump goes to a frame without playing any sound.
func (v *viewer) jump(frame int) error {
	v.env.Conn.Jumped()
	return v.seek(frame)
}

// advance plays up to the given number of frames, with their sounds.
func (v *viewer) advance(frames int) error {
	for ; frames > 0 && v.position < v.last(); frames-- {
		if err := v.seek(v.position + 1); err != nil {
			v.setPaused(true)
			return err
		}
		v.env.Conn.Ticked(v.source)
	}
	return nil
}

func (v *viewer) runDueTicks() error {
	var batch tickBatch
	for !v.ended() && batch.allowsAnother() && v.clock.take(false) {
		if err := v.advance(max(int(v.speed), 1)); err != nil {
			return err
		}
	}
	return nil
}

// poll takes in the frames that have arrived on the stream.
func (v *viewer) poll() error {
	v.pollScheduled = false
	previousRun, wasEmpty := v.status.Run, v.stream.Len() == 0
	v.status = v.stream.Poll()
	restarted := v.status.Run != previousRun
	if restarted {
		v.env.Conn.invalidateStage()
		v.setPaused(false)
	}
	if restarted || wasEmpty && v.stream.Len() > 0 {
		if err := v.jump(0); err != nil {
			return err
		}
		v.following = v.status.Live
	}
	v.following = v.following && !v.clock.stopped()
	if !v.following {
		return nil
	}
	if v.last()-v.position > maxCatchUp {
		if err := v.jump(v.last() - maxCatchUp); err != nil {
			return err
		}
	}
	return v.advance(maxCatchUp)
}

func (v *viewer) Update() {
	if v.ended() {
		v.setPaused(true)
	}
	v.sendResult()
	v.env.Conn.Show(v.state(), v.source, &protocol.Timeline{Position: v.position, Frames: v.source.Len()})
	if v.status.Live && !v.pollScheduled && v.env.Conn.Present() {
		v.pollScheduled = true
		v.env.After(pollInterval, v.poll)
	}
	v.clock.schedule(false)
}

// sendResult tells the page how a recording ends, each time that it gets there.
func (v *viewer) sendResult() {
	view := v.env.Conn.view
	if v.timeline == nil || !v.ended() {
		v.resultLanguage = nil
	} else if v.resultLanguage == nil || *v.resultLanguage != view.Language {
		v.resultLanguage = new(view.Language)
		v.env.Conn.Send(replayPicture{v.timeline}.result(view))
	}
}

func (v *viewer) state() protocol.State {
	state := protocol.State{
		Screen: protocol.ViewerScreen, Paused: v.clock.stopped(), Title: v.source.Title(), Rate: v.source.Rate(), Speed: v.speed,
		AtEnd: v.ended(),
	}
	if v.env.Game != nil {
		state.Game = v.env.Game.Name
	}
	_, state.WantsKeys = v.source.(render.InteractiveStream)
	if v.stream != nil {
		state.Stream = v.streamState()
		state.Players = v.status.Players
	}
	if v.timeline != nil {
		state.CanSave = true
		recording := v.timeline.Recording()
		for _, player := range recording.Players {
			state.Players = append(state.Players, replayName(recording.Spec, player.Name, v.env.Conn.view.Language))
			isBots := player.Error != "" && player.Error != errGaveUp.Error() && player.Error != errStayedAway.Error() // the result tells of a person's
			if isBots && v.reached(forfeitTick(recording, player)) {
				state.Forfeits = append(state.Forfeits, forfeitText(player.Name, player.Error))
			}
		}
	}
	return state
}

// reached reports whether what happens at a frame may be told. A live stream has no secrets.
func (v *viewer) reached(frame int) bool { return v.status.Live || v.position >= min(frame, v.last()) }

// forfeitTick returns the tick from which a player that forfeited gives no input. A recording
// does not hold the tick itself, so one that never gave any is told of at the end, as is the
// only player, whose forfeit ends the match.
func forfeitTick(recording *replay.Recording, player replay.Player) int {
	runs := player.Track
	if len(recording.Players) == 1 || len(runs) < 2 {
		return recording.Ticks()
	}
	if last := runs[len(runs)-1].Input; last.Held != 0 || last.HasValue || len(last.Presses) > 0 {
		return recording.Ticks()
	}
	return runs[len(runs)-2].End
}

// withSummary puts a summary above an error of several lines, so that a phone shows its cause.
func withSummary(text string) string {
	if summary := textfmt.ErrorSummary(text); !strings.HasPrefix(text, summary) {
		return summary + "\n" + text
	}
	return text
}

func (v *viewer) streamState() *protocol.StreamState {
	status := v.status
	state := &protocol.StreamState{Run: status.Run, Live: status.Live, Waiting: status.Waiting, Closed: status.Closed}
	for _, note := range status.Notes {
		if !note.Error {
			state.Warnings = append(state.Warnings, note.Text)
		} else if v.reached(note.Frame) {
			state.Errors = append(state.Errors, withSummary(note.Text))
		}
	}
	if result := status.Result; result != nil && v.reached(v.last()) {
		caption := protocol.Text{ID: protocol.StreamResult, Args: protocol.Args{"status": result.Status, "count": result.Frames}}
		state.Result = &protocol.ResultTable{Caption: caption, Columns: result.Columns, Rows: result.Rows}
	}
	return state
}

// snapshots returns nil unless the source is a recording.
func (v *viewer) snapshots() *replay.Snapshots {
	if v.timeline == nil {
		return nil
	}
	return v.timeline.Snapshots()
}

func (v *viewer) Close() {
	v.setPaused(true)
	v.snapshots().Release()
}
