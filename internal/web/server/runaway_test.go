package server

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/script"
	"github.com/playfield/playfield/internal/script/vmtest"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

func TestARunawayScriptDoesNotStallAnotherPage(t *testing.T) {
	config := new(session.Config)
	studio.Configure(config, script.Load(vmtest.Source("game.py", vmtest.Def("update", "while keyboard.space: pass")+vmtest.Def("draw", "rect(ticks(), 0, 1, 1)"))))
	s, err := Listen(Options{Addr: "127.0.0.1:0"}, config)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.Serve(t.Context()) }()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	send := func(conn *websocket.Conn, request string) {
		t.Helper()
		if err := conn.Write(ctx, websocket.MessageText, []byte(request)); err != nil {
			t.Fatal(err)
		}
	}
	await := func(conn *websocket.Conn, want string) error {
		for {
			if _, data, err := conn.Read(ctx); err != nil || strings.Contains(string(data), want) {
				return err
			}
		}
	}
	var pages [2]*websocket.Conn
	for id := range pages {
		if pages[id], err = dial(t, s, id, strings.TrimSuffix(s.URL(), "/")); err != nil {
			t.Fatal(err)
		}
		send(pages[id], `{"type":"hello"}`)
		if err := await(pages[id], `"type":"frame"`); err != nil {
			t.Fatal(err)
		}
	}
	var frames atomic.Int64
	go func() {
		for await(pages[1], `"type":"frame"`) == nil {
			frames.Add(1)
		}
	}()

	before := frames.Load()
	send(pages[0], `{"type":"input","held":[0],"presses":[0]}`)
	if err := await(pages[0], "never ends"); err != nil {
		t.Fatal(err)
	}
	// Had the other page been stalled, it would have had only the frames that were already on their way.
	if during := frames.Load() - before; during < 5 {
		t.Errorf("the other page had %d frames meanwhile", during)
	}
}
