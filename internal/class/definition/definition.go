// Package definition turns what a teacher enters into an assignment's stored definition, and
// that into a contest's configuration.
package definition

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/assignment"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
)

// defaultBotTimeout is that of "playfield contest".
const defaultBotTimeout = time.Second

// Loaded is a definition whose files are in a temporary folder. Defer Close.
type Loaded struct {
	contest.Config
	Warnings []string
}

// Load checks a definition, and prepares it for play. It runs none of an MLGame game's code.
func Load(ctx context.Context, loader load.Loader, d store.Definition) (*Loaded, error) {
	plan, err := assignment.Parse(d.Source)
	if err != nil {
		return nil, err
	}
	l := &Loaded{}
	l.Note = func(n roster.Note) { l.Warnings = append(l.Warnings, n.Name+": "+n.Text) }
	if l.Workspace, err = NewWorkspace(); err != nil {
		return nil, err
	}
	if err := l.resolve(ctx, loader, plan, d.Bundle); err != nil {
		l.Close()
		return nil, errors.New(files.WithoutPaths(err.Error(), l.GameFiles))
	}
	return l, nil
}

func (l *Loaded) resolve(ctx context.Context, loader load.Loader, plan *assignment.Assignment, bundle []byte) (err error) {
	if l.GameFiles, err = l.Workspace.NewFolder(); err != nil {
		return err
	} else if err := unpackBundle(bundle, l.GameFiles); err != nil {
		return err
	}
	plan.Folder, plan.Confined = l.GameFiles, true
	l.Options.Timeout = time.Duration(*cmp.Or(plan.BotTimeout, new(assignment.Duration(defaultBotTimeout))))
	l.Options.TimeBank = time.Duration(*cmp.Or(plan.TimeBank, new(assignment.Duration)))
	if l.Options.Timeout <= 0 {
		return errors.New("bot_timeout must be above 0, or a bot that hangs would hold a worker for ever")
	}
	return plan.Resolve(ctx, loader, &l.Config)
}

func unpackBundle(bundle []byte, folder string) error {
	archive, err := zip.NewReader(bytes.NewReader(bundle), int64(len(bundle)))
	if err != nil {
		return err
	}
	return os.CopyFS(folder, archive)
}

// NewWorkspace makes a temporary folder, and removes any that a killed server or worker has left.
func NewWorkspace() (*contest.Workspace, error) {
	// Without the lock, one process could take another's new folder for an abandoned one.
	name := filepath.Join(os.TempDir(), fmt.Sprint("playfield-class-", os.Getuid(), ".lock"))
	lock := flock.New(name)
	if err := lock.Lock(); err != nil {
		return nil, files.Explain(name, err)
	}
	defer func() { _ = lock.Close() }()
	return contest.NewWorkspace(name)
}

// Close removes the files.
func (l *Loaded) Close() { l.Workspace.Close() }

// FinalStages returns the stages as the final plays them, which is as "playfield contest" does with --seed and --seeds.
func (l *Loaded) FinalStages(terms store.Terms) (stages []*contest.Stage) {
	for _, public := range l.Stages {
		hidden := *public
		hidden.Seed, hidden.Seeds = terms.FinalSeed, cmp.Or(terms.FinalSeeds, public.Seeds)
		stages = append(stages, &hidden)
	}
	return stages
}

// CheckTerms refuses hidden seeds that the students would meet in practice.
func (l *Loaded) CheckTerms(terms store.Terms) error {
	for _, hidden := range l.FinalStages(terms) {
		for _, public := range l.Stages {
			if hidden.Seed-public.Seed < uint64(public.Seeds) || public.Seed-hidden.Seed < uint64(hidden.Seeds) {
				return fmt.Errorf("the final's seeds from %d overlap the public ones from %d, so they would not be hidden", hidden.Seed, public.Seed)
			}
		}
	}
	return nil
}

// WriteHandIn puts a version's file in a folder of its own, and returns its path.
func WriteHandIn(ctx context.Context, s *store.Store, workspace *contest.Workspace, version store.ID) (string, error) {
	v, content, err := s.Upload(ctx, version)
	if err != nil {
		return "", err
	}
	folder, err := workspace.NewFolder()
	if err != nil {
		return "", err
	}
	file := filepath.Join(folder, filepath.Base(v.FileName))
	return file, os.WriteFile(file, content, 0o666)
}

// Spec describes a pairing of a stage for the store. versionOf is asked about each bot that is not a reference.
func Spec(revision, stage int, p contest.Pairing, versionOf func(*contest.Bot) store.ID) store.Spec {
	spec := store.Spec{Revision: revision, Rules: p.Stage.Game.Rules(), Stage: stage, Seed: p.Seed}
	for _, b := range p.Sides {
		side := store.Side{Reference: slices.Index(p.Stage.References, b)}
		if !b.Reference {
			side = store.Side{Version: versionOf(b)}
		}
		spec.Sides = append(spec.Sides, side)
	}
	return spec
}
