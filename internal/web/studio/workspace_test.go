package studio_test

import (
	"strconv"
	"testing"

	"github.com/playfield/playfield/internal/script/source"
	"github.com/playfield/playfield/internal/web/protocol"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

func TestProjectsShareABoundedMemory(t *testing.T) {
	config := new(session.Config)
	studio.AllowProjects(config)
	file := make([]byte, source.MaxFile)
	fill := func(w session.Workspace) (files int) {
		for files < 100 && w.Handle(protocol.PutFile{Name: strconv.Itoa(files) + ".png", Data: file}) == nil {
			files++
		}
		return files
	}
	var last session.Workspace
	for range 4 {
		last = config.NewWorkspace(&session.Env{Config: config})
		if files := fill(last); files != 8 {
			t.Fatalf("a workspace took %d files of 16 MB, want 8", files)
		}
	}
	late := config.NewWorkspace(&session.Env{Config: config})
	if files := fill(late); files != 0 {
		t.Errorf("a full host took %d more files", files)
	}
	last.Release()
	if files := fill(late); files != 8 {
		t.Errorf("after a page has gone, another's workspace took %d files, want 8", files)
	}
}
