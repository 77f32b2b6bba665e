package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/playfield/playfield/internal/class/planner"
	"github.com/playfield/playfield/internal/class/store"
	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/internal/usage"
)

// teacherLink returns the line that gives the teacher a new link.
func teacherLink(ctx context.Context, s *store.Store, address string) (string, error) {
	code, err := s.IssueTeacherCode(ctx, time.Now())
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("The teacher's link works once, within an hour: %s/sign-in#%s\n", strings.TrimSuffix(address, "/"), code), nil
}

type linkCommand struct {
	storeFlags
	URL     string `placeholder:"URL" default:"http://127.0.0.1:8430" help:"The server's address. The code after the link's # also works on its own."`
	SignOut bool   `help:"First sign the teacher out everywhere."`
}

func (c *linkCommand) Run(ctx context.Context, env *environment) error {
	s, err := c.open(ctx, env)
	if err != nil {
		return err
	}
	defer s.Close()
	if c.SignOut {
		if err := s.EndTeacherSessions(ctx); err != nil {
			return err
		}
	}
	link, err := teacherLink(ctx, s, c.URL)
	fmt.Print(link)
	return err
}

type backupCommand struct {
	File string `arg:"" help:"The backup to write. It must not exist."`
	storeFlags
}

func (c *backupCommand) Run(ctx context.Context, env *environment) error {
	if files.Exists(c.File) {
		return fmt.Errorf("%s exists, and is left as it is; choose another name", c.File)
	}
	s, err := c.open(ctx, env)
	if err != nil {
		return err
	}
	defer s.Close()
	draft, err := files.Create(c.File)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := errors.Join(draft.Chmod(0o600), s.Backup(ctx, draft.File)); err != nil {
		return files.Explain(c.File, err)
	}
	return draft.Commit()
}

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
	storeFlags
}

func (c *restoreCommand) Run(ctx context.Context, env *environment) error {
	file, err := os.Open(c.File)
	if err != nil {
		return files.Explain(c.File, err)
	}
	defer file.Close()
	s, release, err := c.claim(ctx, env, 2)
	if err != nil {
		return err
	}
	defer release()
	return files.Explain(c.File, s.Restore(ctx, file))
}

type deleteCommand struct {
	Student string `arg:"" help:"Their whole name, or an ID from the class list."`
	Yes     bool   `help:"Delete. Without this it only says whom it would delete."`
	storeFlags
}

func (c *deleteCommand) Run(ctx context.Context, env *environment) error {
	s, err := c.open(ctx, env)
	if err != nil {
		return err
	}
	defer s.Close()
	students, err := s.Students(ctx)
	if err != nil {
		return err
	}
	students = slices.DeleteFunc(students, func(s store.Student) bool {
		return !strings.EqualFold(s.Name, c.Student) && !slices.Contains(s.IDs, strings.ToLower(c.Student))
	})
	if len(students) != 1 {
		return usage.Errorf("%s have the name or ID %s; give one exactly as the page of students has it", textfmt.Count(len(students), "student"), textfmt.Quote(c.Student))
	} else if !c.Yes {
		return usage.Errorf("this would delete %s with all their hand-ins, matches and grades; add --yes to do so", students[0].Name)
	} else if err := s.DeleteStudent(ctx, students[0].ID); err != nil {
		return err
	}
	assignments, err := s.Assignments(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("Deleted %s. Older backups still hold their data.\n", students[0].Name)
	return planner.RemoveOldReports(c.reports(), assignments)
}
