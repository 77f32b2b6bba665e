package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/pkg/browser"
	"github.com/skip2/go-qrcode"

	"github.com/playfield/playfield/internal/usage"
	"github.com/playfield/playfield/internal/web/server"
	"github.com/playfield/playfield/internal/web/session"
)

// serveFlags are those of every command that opens the page.
type serveFlags struct {
	Addr   string `placeholder:"HOST:PORT" help:"Where to listen; 127.0.0.1:8420 by default, and 8421 for serve. Port 0 picks a free one."`
	NoOpen bool   `help:"Do not open the browser."`
	LAN    bool   `name:"lan" help:"Let phones on this network in, through a secret address and its QR code."`
}

func (f *serveFlags) serve(ctx context.Context, app *App, config *session.Config) error {
	s, err := f.listen(app, config)
	if err != nil {
		return err
	}
	return s.Serve(ctx)
}

// listen opens the port, prints the address and opens the browser.
func (f *serveFlags) listen(app *App, config *session.Config) (*server.Server, error) {
	config.NewSource = app.loader().Library().NewSource
	return f.start(app, func(options server.Options) (*server.Server, error) { return server.Listen(options, config) })
}

func (f *serveFlags) start(app *App, listen func(server.Options) (*server.Server, error)) (*server.Server, error) {
	options := server.Options{Addr: f.Addr, LAN: f.LAN}
	if err := options.Check(); err != nil {
		return nil, usage.Mark(err)
	}
	s, err := listen(options)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(app.Stdout, s.URL())
	if f.LAN {
		if code, err := qrcode.New(s.URL(), qrcode.Low); err == nil {
			fmt.Fprintf(app.Stderr, "Scan this with a phone on the same network:\n%s", code.ToSmallString(false))
		}
		if others := s.OtherURLs(); len(others) > 0 {
			fmt.Fprintf(app.Stderr, "If that does not open, try this machine's other networks:\n  %s\n", strings.Join(others, "\n  "))
		}
	}
	fmt.Fprintln(app.Stderr, "Press Ctrl-C to stop.")
	go f.openBrowser(app, s.LocalURL())
	return s, nil
}

// What the browser prints must not mix with the command's output.
func init() { browser.Stdout, browser.Stderr = nil, nil }

// openBrowser may not return until the browser is closed.
func (f serveFlags) openBrowser(app *App, address string) {
	if f.NoOpen {
		return
	}
	if browser.OpenURL(address) != nil {
		fmt.Fprintln(app.Stderr, "No browser could be started; open the address above in one.")
	}
}
