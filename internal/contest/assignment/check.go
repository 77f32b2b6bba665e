package assignment

import (
	"context"
	"fmt"
	"strings"

	"github.com/playfield/playfield/internal/contest"
	"github.com/playfield/playfield/internal/contest/roster"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/load"
	"github.com/playfield/playfield/internal/textfmt"
)

// Check describes an assignment file's stages, or says what is wrong with it. It plays nothing.
func Check(ctx context.Context, loader load.Loader, path string, warn func(string)) (string, error) {
	a, err := Read(path)
	if err != nil {
		return "", err
	}
	config := contest.Config{Note: func(n roster.Note) { warn(n.Text) }}
	if config.Workspace, err = contest.NewWorkspace(path); err != nil {
		return "", err
	}
	defer config.Workspace.Close()
	if err := a.Resolve(ctx, loader, &config); err != nil {
		return "", files.Explain(path, err)
	}
	total := 0.0
	for _, s := range config.Stages {
		total += s.Weight
	}
	var stages []string
	for _, s := range config.Stages {
		graded := textfmt.Count(len(s.Pass)+len(s.References), "check")
		if s.Relative() {
			graded = "by rank"
		}
		stages = append(stages, fmt.Sprintf("%s (%.3g%%, %s)", textfmt.Printable(s.Name), 100*s.Weight/total, graded))
	}
	return fmt.Sprintf("an assignment for %s: %s", config.Stages[0].Game.Name(), strings.Join(stages, "; ")), nil
}
