package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/playfield/playfield/internal/instance"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio"
)

// usualPorts are tried in order, the default first. They are fixed because a browser keeps best scores by address.
var usualPorts = []int{8420, 8421, 8422, 8423, 8424}

// launch is the program with no arguments, as a double click starts it. Nobody can add
// a flag then, and there may be no terminal, so a port that is taken must not stop it.
// It serves on the first free one, unless it finds itself serving already.
func (f serveFlags) launch(ctx context.Context, app *App, ports []int) error {
	if address := instance.Find(); address != "" {
		fmt.Fprintln(app.Stdout, address)
		fmt.Fprintln(app.Stderr, "The arcade is running there already.")
		f.openBrowser(app, address)
		return nil
	}
	for i := 0; ; i++ {
		port := 0
		if i < len(ports) {
			port = ports[i]
		}
		f.Addr = "127.0.0.1:" + strconv.Itoa(port)
		config := &session.Config{Games: app.Games}
		studio.AllowProjects(config)
		s, err := f.listen(app, config)
		if err != nil && port != 0 {
			continue
		} else if err != nil {
			return err
		}
		if i > 0 {
			fmt.Fprintf(app.Stderr, "Port %d is taken. The browser keeps best scores and settings apart for each port.\n", ports[0])
		}
		unregister := instance.Register(s.URL())
		defer unregister()
		return s.Serve(ctx)
	}
}
