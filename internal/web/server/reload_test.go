package server

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/playfield/playfield/internal/web/session"
)

func TestReloadReachesOpenAndLaterPages(t *testing.T) {
	s := start(t, false)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	await := func(conn *websocket.Conn, want string) {
		t.Helper()
		for {
			_, data, err := conn.Read(ctx)
			if err != nil {
				t.Fatalf("waiting for %s: %v", want, err)
			}
			if strings.Contains(string(data), want) {
				return
			}
		}
	}
	open := func(id int) *websocket.Conn {
		t.Helper()
		conn, err := dial(t, s, id, strings.TrimSuffix(s.URL(), "/"))
		if err == nil {
			err = conn.Write(ctx, websocket.MessageText, []byte(`{"type":"hello"}`))
		}
		if err != nil {
			t.Fatal(err)
		}
		return conn
	}
	pages := []*websocket.Conn{open(1), open(2)}
	for _, conn := range pages {
		await(conn, `"type":"state"`)
	}
	s.Reload(session.SettingChange{Setting: "board", Value: "GGGG..GGGG"})
	for _, conn := range pages {
		await(conn, `"value":"GGGG..GGGG"`)
	}
	await(open(3), `"presets":{"board":"GGGG..GGGG"}`)
}
