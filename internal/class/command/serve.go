package command

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/playfield/playfield/internal/class/planner"
	"github.com/playfield/playfield/internal/class/site"
	"github.com/playfield/playfield/internal/class/worker"
	"github.com/playfield/playfield/internal/usage"
)

type serveCommand struct {
	storeFlags
	Listen    string `placeholder:"HOST:PORT" default:"127.0.0.1:8430" help:"Where to listen; 127.0.0.1:8430 by default, which only this machine can reach."`
	URL       string `placeholder:"URL" help:"The address that people use, such as https://class.example.edu. It goes on the slips with the codes."`
	Cert      string `placeholder:"FILE" and:"tls" help:"Serve HTTPS with this certificate, in PEM."`
	Key       string `placeholder:"FILE" and:"tls" help:"The certificate's key."`
	MaxUpload int64  `placeholder:"MB" default:"20" help:"The largest hand-in; 20 MB by default."`
	playFlags
}

const serverConnections = 8

func (c *serveCommand) Run(ctx context.Context, env *environment) error {
	if c.MaxUpload < 1 || c.MaxUpload > 500 {
		return usage.Errorf("--max-upload goes from 1 to 500")
	}
	listener, address, err := c.listen()
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }() // the server may have closed it
	s, release, err := c.claim(ctx, env, serverConnections)
	if err != nil {
		return err
	}
	defer release()
	var w *worker.Worker
	if c.jobs() != 0 || c.Database == "" {
		if w, err = c.newWorker(ctx, env, c.Data, c.Key); err != nil {
			return err
		}
	}
	link, err := teacherLink(ctx, s, address.String())
	if err != nil { // on a full disk, the pages should still be served
		env.log.Error("cannot make the teacher's link", "error", err)
	}

	plans := planner.New(planner.Options{Store: s, Loader: env.loader, Folder: c.reports(), Lease: missedHeartbeats * c.Heartbeat, Log: env.log})
	studio := newStudio()
	pages := site.New(site.Options{
		Store: s, Planner: plans, Loader: env.loader, URL: address, Proxied: c.URL != "" && c.Cert == "",
		MaxUpload: c.MaxUpload << 20, Studio: studio.files, Log: env.log,
	})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(ctx, listener, pages, env.log) })
	group.Go(func() error {
		plans.Run(ctx)
		return nil
	})
	if w != nil {
		group.Go(func() error { return w.Run(ctx, s) })
	}
	fmt.Printf("The class is at %s\n%s", address, link)
	studio.buildWhenWanted(ctx, env)
	return group.Wait()
}

// listen opens the port, and returns the address that people use.
func (c *serveCommand) listen() (listener net.Listener, address *url.URL, err error) {
	address, err = url.Parse(c.URL)
	if c.URL != "" && (err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || len(address.Path) > 1) {
		return nil, nil, usage.Errorf("--url takes an address with no path, such as https://class.example.edu")
	}
	var secure *tls.Config
	scheme := "http"
	if c.Cert != "" {
		certificate, err := tls.LoadX509KeyPair(c.Cert, c.Key)
		if err != nil {
			return nil, nil, fmt.Errorf("cannot use the certificate: %w", err)
		}
		secure, scheme = &tls.Config{Certificates: []tls.Certificate{certificate}}, "https"
	}
	if listener, err = net.Listen("tcp", c.Listen); err != nil {
		return nil, nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	if c.URL == "" && bound.IP.IsUnspecified() {
		return nil, nil, errors.Join(usage.Errorf("give the address that students will use too, as in --url %s://NAME:%d", scheme, bound.Port), listener.Close())
	} else if c.URL == "" {
		address = &url.URL{Scheme: scheme, Host: bound.String()}
	}
	if secure != nil {
		listener = tls.NewListener(listener, secure)
	} else if !bound.IP.IsLoopback() {
		fmt.Fprintln(os.Stderr, "warning: without --cert, anyone on the network can read the codes and the hand-ins")
	}
	return listener, &url.URL{Scheme: address.Scheme, Host: address.Host}, nil
}

// serveHTTP answers requests until ctx is done. An upload that is being stored then gets a moment to finish.
func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, WriteTimeout: 15 * time.Minute, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelInfo),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // what is left has not been acknowledged
	return nil
}
