// Package server serves the page, and joins each page to a session over a
// WebSocket.
package server

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/playfield/playfield/internal/web/page"
	"github.com/playfield/playfield/internal/web/session"
	"github.com/playfield/playfield/internal/web/studio/content"
)

const maxConnections = 1024

// pagePolicy is the page's Content-Security-Policy, up to the list of who may frame it.
const pagePolicy = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors "

// Server is listening from the moment it is made.
type Server struct {
	listener net.Listener
	host     string    // as the user named it
	token    string    // with Options.LAN, the first part of every path
	adapters []adapter // if it listens on all of them
	mux      *http.ServeMux
	sessions sessionPool
}

// Options says where to listen.
type Options struct {
	Addr string
	// LAN lets other machines in, if they know the token in the address.
	LAN bool
}

// Listen opens the server's port.
func Listen(options Options, config *session.Config) (*Server, error) {
	s, err := open(options, arcadePort)
	if err != nil {
		return nil, err
	}
	s.sessions.config = config
	if options.LAN {
		s.sessions.config = new(*config)
		s.sessions.config.Directory = &session.Directory{Invite: s.invite}
	}
	s.mux.Handle("GET /", page.Handler())
	s.mux.Handle("GET /"+content.Folder, page.Serve(content.Files))
	s.mux.Handle("GET /"+content.BotsFile, page.Serve(sync.OnceValue(func() map[string][]byte { return content.Bots(config.Games) })))
	s.mux.Handle("GET /session", &s.sessions)
	return s, nil
}

func open(options Options, defaultPort string) (*Server, error) {
	listener, host, err := listen(options, defaultPort)
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, host: host, mux: http.NewServeMux()}
	if options.LAN {
		s.token = strings.ToLower(rand.Text())
	}
	if s.listensOnAllInterfaces() {
		s.adapters = lanAdapters()
	}
	return s, nil
}

// HandleStream passes to handler the connections of programs on this machine,
// and returns their ws:// address. It refuses requests with an Origin header, which
// browsers always send: a stream names local files, so no web page may send one.
func (s *Server) HandleStream(handler http.Handler) string {
	s.mux.HandleFunc("GET /stream", func(w http.ResponseWriter, r *http.Request) {
		peer, _, _ := net.SplitHostPort(r.RemoteAddr)
		if !isLoopback(peer) || len(r.Header.Values("Origin")) > 0 {
			http.Error(w, "Streams come only from programs on this machine.", http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	})
	return "ws" + strings.TrimPrefix(s.LocalURL(), "http") + "stream"
}

// HandleFolder passes to handler the POST requests under /folder/, which read and write the
// game's files. They must come from our own page, in a browser on this machine.
func (s *Server) HandleFolder(handler http.Handler) {
	handler = http.NewCrossOriginProtection().Handler(http.StripPrefix("/folder", handler))
	s.mux.HandleFunc("POST /folder/", func(w http.ResponseWriter, r *http.Request) {
		peer, _, _ := net.SplitHostPort(r.RemoteAddr)
		proxied := r.Header.Get("Forwarded") != "" || r.Header.Get("X-Forwarded-For") != ""
		if !isLoopback(peer) || !isLoopback(hostName(r.Host)) || proxied {
			http.Error(w, "Only a browser on the machine that runs Playfield can change the game's files.", http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	})
}

// Reload passes a saved file to every page, those yet to open included. Calls
// must not overlap.
func (s *Server) Reload(change session.Change) { s.sessions.reload(change) }

// Serve answers requests until ctx is done.
func (s *Server) Serve(ctx context.Context) error {
	var open atomic.Int32
	server := &http.Server{
		Handler:           s,
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
		ConnState: func(conn net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				count := open.Add(1)
				if count > maxConnections {
					_ = conn.Close()
				}
			case http.StateClosed, http.StateHijacked:
				open.Add(-1)
			default:
			}
		},
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// ServeHTTP checks the Host and the token. The WebSocket also checks Origin.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", pagePolicy+"'none'")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Content-Type-Options", "nosniff")
	if !s.knownHost(r.Host) {
		http.Error(w, "Unknown host name. Use the address that Playfield printed.", http.StatusForbidden)
		return
	}
	if s.token == "" {
		s.mux.ServeHTTP(w, r)
		return
	}
	first, _, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case subtle.ConstantTimeCompare([]byte(first), []byte(s.token)) != 1:
		http.Error(w, "Use the whole address that Playfield printed, or scan its QR code.", http.StatusForbidden)
	case !inside:
		http.Redirect(w, r, s.token+"/", http.StatusFound)
	default:
		http.StripPrefix("/"+s.token, s.mux).ServeHTTP(w, r)
	}
}

// knownHost guards against DNS rebinding: it refuses names that someone else could
// point at this machine.
func (s *Server) knownHost(hostPort string) bool {
	host := hostName(hostPort)
	return isLoopback(host) || s.token != "" && (net.ParseIP(host) != nil || strings.EqualFold(host, s.host))
}

// hostName returns a Host header without its port.
func hostName(hostPort string) string {
	host, _, err := net.SplitHostPort(hostPort)
	if err != nil {
		return strings.Trim(hostPort, "[]")
	}
	return host
}
