package assignment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/match"
	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// DefaultTicks is after how many ticks a game is scored as it stands.
const DefaultTicks = 30_000

// resolver holds what the stages of one assignment share.
type resolver struct {
	*Assignment
	workspace  *contest.Workspace
	note       func(roster.Note)
	own        load.Game               // one of Playfield's games, or else
	mlgame     *contest.MLGameSnapshot // one of MLGame's
	references map[string]*contest.Bot
}

// Resolve checks the assignment, takes snapshots of its game and its reference bots in
// the configuration's workspace, and fills in the title, the stages and the knockout.
func (a *Assignment) Resolve(ctx context.Context, loader load.Loader, config *contest.Config) error {
	listed, err := a.expand()
	if err != nil {
		return usage.Mark(err)
	}
	r := &resolver{Assignment: a, workspace: config.Workspace, note: config.Note, references: map[string]*contest.Bot{}}
	if err := r.loadGame(ctx, loader, config.Bots); err != nil {
		return err
	}
	for _, s := range listed {
		stage, err := r.stage(ctx, s)
		if err != nil && s.Name != "" {
			return fmt.Errorf("%s: %w", textfmt.Printable(s.Name), err)
		} else if err != nil {
			return err
		}
		config.Stages = append(config.Stages, stage)
	}
	last := config.Stages[len(config.Stages)-1]
	config.Title = cmp.Or(a.Title, last.Game.Name())
	config.Knockout = a.Knockout
	if a.Knockout < 0 || a.Knockout == 1 || a.Knockout > maxKnockout {
		return usage.Errorf("a knockout takes from 2 to %d bots", maxKnockout)
	} else if a.Knockout > 0 && last.Game.Sides() > 2 {
		return usage.Errorf("a knockout needs a game for one or two sides, and this has %d", last.Game.Sides())
	}
	return usage.Mark(nameFolders(config.Stages))
}

const maxKnockout = 64

// path returns a name as a path from the assignment's folder if there is such a file, and
// otherwise as it is.
func (r *resolver) path(name string) string {
	if joined := filepath.Join(r.Folder, name); r.Folder != "" && name != "" && !filepath.IsAbs(name) && files.Exists(joined) {
		return joined
	}
	return name
}

// confine returns an error for a name that leads out of a Confined assignment's folder.
func (r *resolver) confine(name string) error {
	relative, err := filepath.Rel(r.Folder, r.path(name))
	if r.Confined && files.Exists(r.path(name)) && (err != nil || !filepath.IsLocal(relative)) {
		return usage.Errorf("%s is not among the assignment's files", textfmt.Quote(name))
	}
	return nil
}

// settingPath is path for a setting's value. A plain word or number is never a path.
func (r *resolver) settingPath(value Scalar) string {
	if strings.ContainsAny(string(value), `./\`) && !files.IsDir(r.path(string(value))) {
		return r.path(string(value))
	}
	return string(value)
}

// loadGame prefers a compiled game to a folder of its name, which has to be given as "./NAME".
func (r *resolver) loadGame(ctx context.Context, loader load.Loader, handIns string) (err error) {
	if _, unknown := match.FindGame(loader.Games, r.Game); unknown != nil {
		if err := r.confine(r.Game); err != nil {
			return err
		}
	}
	if load.IsScript(r.Game) {
		r.own, err = loader.Game(r.path(r.Game))
		return err
	}
	r.own, err = loader.Game(r.Game)
	if folder := r.path(r.Game); err != nil && files.IsDir(folder) {
		unrelated := []string{handIns, r.ClassList}
		for _, stage := range r.AllStages() {
			for _, reference := range stage.Beat {
				unrelated = append(unrelated, r.path(reference))
			}
		}
		r.mlgame, err = r.workspace.SnapshotMLGame(ctx, folder, unrelated...)
	} else if err != nil {
		err = usage.Errorf("%w, or the folder of an MLGame game, or an assignment, which ends in .toml", err)
	}
	return err
}

func (r *resolver) stage(ctx context.Context, s Stage) (*contest.Stage, error) {
	if s.Seeds == nil {
		return nil, usage.Errorf("say on how many seeds to play: --seeds N, or in an assignment, seeds = N")
	}
	stage := &contest.Stage{
		Name: s.Name, Seeds: *s.Seeds, Seed: *cmp.Or(s.FirstSeed, new(uint64)), Ticks: *cmp.Or(s.Ticks, new(DefaultTicks)),
		Swiss: *cmp.Or(s.Swiss, new(0)), Weight: *s.Weight,
	}
	teams, err := s.teams()
	if err != nil {
		return nil, usage.Mark(err)
	}
	if stage.Game, err = r.game(s.Settings, teams); err != nil {
		return nil, err
	}
	if stage.Metric, err = contest.ParseMetric(s.Metric); err != nil {
		return nil, usage.Mark(err)
	}
	for _, text := range s.Pass {
		mark, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(mark) || math.IsInf(mark, 0) {
			return nil, usage.Errorf("the pass mark %s is not a number", textfmt.Quote(text))
		}
		stage.Pass = append(stage.Pass, mark)
	}
	for _, name := range s.Beat {
		reference, err := r.reference(ctx, name)
		if err != nil {
			return nil, err
		} else if slices.Contains(stage.References, reference) {
			return nil, usage.Errorf("the reference %s is named twice", textfmt.Quote(name))
		}
		stage.References = append(stage.References, reference)
	}
	return stage, usage.Mark(check(stage))
}

func check(s *contest.Stage) error {
	switch {
	case min(s.Seeds, s.Ticks) < 1:
		return errors.New("the numbers of seeds and ticks start at 1")
	case uint64(s.Seeds-1) > math.MaxUint64-s.Seed:
		return fmt.Errorf("the last seed would be above %d; lower --seed", uint64(math.MaxUint64))
	case !(s.Weight >= 0) || math.IsInf(s.Weight, 0):
		return errors.New("a weight is a number from 0 up")
	case s.Swiss < 0:
		return errors.New("the number of Swiss rounds cannot be negative")
	case s.Swiss > 0 && s.Game.Sides() != 2:
		return fmt.Errorf("only a game for two sides has Swiss rounds, and this has %d", s.Game.Sides())
	case s.Swiss > 0 && len(s.References) > 0:
		return errors.New("a stage with bots to beat is played against those alone, so it has no Swiss rounds; make it two stages")
	case len(s.Pass) > 0 && s.Metric == nil && s.Game.Sides() > 1:
		return errors.New("in a game with opponents, pass marks need a metric, since its scores only say who won")
	}
	return nil
}

// teams returns the sizes of the sides, or nil for the game's usual ones.
func (s Stage) teams() ([]int, error) {
	const maxPlayers = 64
	switch {
	case s.Players != nil && s.Teams != nil:
		return nil, errors.New("give either the number of players or the teams")
	case s.Players != nil && (*s.Players < 1 || *s.Players > maxPlayers):
		return nil, fmt.Errorf("the number of players goes from 1 to %d", maxPlayers)
	case s.Players != nil:
		return slices.Repeat([]int{1}, *s.Players), nil
	case s.Teams != nil && (len(s.Teams) == 0 || slices.Min(s.Teams) < 1 || slices.Max(s.Teams) > maxPlayers):
		return nil, errors.New("teams are a list of their sizes, such as 2,2")
	}
	return s.Teams, nil
}

func (r *resolver) game(settings map[string]Scalar, teams []int) (contest.Game, error) {
	given := map[string]string{}
	var assignments []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if err := r.confine(string(settings[name])); err != nil && !files.IsDir(string(settings[name])) {
			return contest.Game{}, err
		}
		given[name] = r.settingPath(settings[name])
		assignments = append(assignments, name+"="+given[name])
	}
	if r.mlgame != nil {
		for _, p := range r.mlgame.Parameters {
			if file := given[p.Name]; r.Confined && p.Type == "path" && file != "" && !files.Exists(file) {
				return contest.Game{}, usage.Errorf("%s: %s is not among the assignment's files", p.Name, textfmt.Quote(file))
			}
		}
		params, err := r.mlgame.Params(given)
		if err != nil {
			return contest.Game{}, usage.Mark(err)
		}
		game, err := r.mlgame.NewGame(params, teams)
		return game, usage.Mark(err)
	}
	read, err := load.ReadSettings(r.own.Spec, assignments)
	if err != nil {
		return contest.Game{}, err
	}
	for _, warning := range read.Warnings() {
		r.note(roster.Note{Name: r.own.Spec.Name, Text: warning})
	}
	setup, err := r.own.Spec.Setup(0, read.Values)
	if err != nil {
		return contest.Game{}, usage.Mark(err)
	}
	var script *source.Source
	if r.own.Script != nil {
		script = r.own.Script.Source
	}
	game, err := contest.NewGame(r.own.Spec, setup, script, teams)
	return game, usage.Mark(err)
}

// reference finds one of the game's own bots by its name, or takes a snapshot of a file or folder.
func (r *resolver) reference(ctx context.Context, name string) (*contest.Bot, error) {
	if known := r.references[name]; known != nil {
		return known, nil
	}
	var entrant *roster.Entrant
	unknown := errors.New("there is no such file or folder")
	if r.mlgame == nil {
		_, unknown = match.BotSeat(r.own.Spec, name, 0, 0)
	}
	if unknown != nil {
		if !files.Exists(r.path(name)) {
			return nil, usage.Errorf("the reference %s: %w", textfmt.Quote(name), unknown)
		} else if err := r.confine(name); err != nil {
			return nil, err
		}
		snapshot, err := r.workspace.NewFolder()
		if err != nil {
			return nil, err
		}
		if entrant, err = roster.ScanOne(ctx, r.path(name), snapshot); err != nil {
			return nil, fmt.Errorf("the reference %s: %w", textfmt.Quote(name), err)
		}
		if entrant.Weights && r.mlgame != nil {
			return nil, usage.Errorf("the reference %s: only a Python bot can play one of MLGame's games", textfmt.Quote(name))
		}
	}
	shown := filepath.ToSlash(filepath.Clean(name))
	if !filepath.IsLocal(name) { // results hold no path of this machine
		shown = filepath.Base(name)
	}
	for other, known := range r.references {
		if known.Name == contest.NewReference(shown, nil).Name {
			return nil, usage.Errorf("the references %s and %s have the same name; rename one", textfmt.Quote(other), textfmt.Quote(name))
		}
	}
	r.references[name] = contest.NewReference(shown, entrant)
	return r.references[name], nil
}
