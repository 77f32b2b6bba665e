package worker

import (
	"encoding/json"
	"os"
	"syscall/js"

	"github.com/playfield/playfield/internal/web/session"
)

// port is the session.Transport that posts to the page.
type port struct{ scope js.Value }

func (p *port) SendText(message []byte) { p.scope.Call("postMessage", string(message)) }

func (p *port) SendBinary(data []byte) {
	bytes := p.scope.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	p.scope.Call("postMessage", bytes.Get("buffer"), []any{bytes.Get("buffer")})
}

// Serve never returns. choose adds the games that a plan asks for.
func Serve(choose func(config *session.Config, plan *Plan) error) {
	page := &port{js.Global()}
	var plan Plan
	err := json.Unmarshal([]byte(page.scope.Get("plan").String()), &plan)
	config := &session.Config{Settings: plan.Settings, Seed: plan.Seed}
	if err == nil {
		err = choose(config, &plan)
	}
	if err != nil {
		_, _ = os.Stderr.WriteString(err.Error() + "\n")
		os.Exit(1)
	}
	s := session.New(config)
	s.Attach(page)
	page.scope.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		s.Receive(page, []byte(args[0].Get("data").String()))
		return nil
	}))
	page.scope.Call("postMessage", map[string]any{"ready": true})
	select {}
}
