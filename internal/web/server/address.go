package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"syscall"
)

// arcadePort is fixed because a browser keeps localStorage, and so best scores, per origin.
const arcadePort = "8420"

// Check reports options that cannot be right on any machine.
func (o Options) Check() error {
	_, _, err := o.hostPort(arcadePort)
	return err
}

func (o Options) hostPort(defaultPort string) (host, port string, err error) {
	host, port, err = net.SplitHostPort(cmp.Or(o.Addr, ":"+defaultPort))
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return "", "", fmt.Errorf("--addr %q is not HOST:PORT; try 127.0.0.1:%s", o.Addr, defaultPort)
	}
	if !o.LAN {
		host = cmp.Or(host, "127.0.0.1")
		if !isLoopback(host) {
			return "", "", fmt.Errorf("--addr %s would let other machines in; add --lan if you mean that, or use 127.0.0.1", o.Addr)
		}
	}
	return host, port, nil
}

func listen(options Options, defaultPort string) (net.Listener, string, error) {
	const windowsAddressInUse = syscall.Errno(10048)
	host, port, err := options.hostPort(defaultPort)
	if err != nil {
		return nil, "", err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, "", fmt.Errorf("port %s is already in use, perhaps by another Playfield; stop that program, or pick a free port with --addr %s",
			port, net.JoinHostPort(host, "0"))
	}
	return listener, host, err
}

func isLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// URL returns the address to give to people. If the server listens on every
// interface, it is the one that a phone is most likely to reach.
func (s *Server) URL() string {
	if len(s.adapters) > 0 {
		return s.url(s.adapters[0].IP.String())
	}
	return s.LocalURL()
}

// OtherURLs returns the server's addresses on the machine's other networks, each followed
// by its interface's name.
func (s *Server) OtherURLs() (urls []string) {
	for i, adapter := range s.adapters {
		if i > 0 {
			urls = append(urls, fmt.Sprintf("%s (%s)", s.url(adapter.IP.String()), adapter.Name))
		}
	}
	return urls
}

// LocalURL returns the address for this machine's own browser.
func (s *Server) LocalURL() string {
	if s.listensOnAllInterfaces() {
		return s.url("127.0.0.1")
	}
	return s.url(s.host)
}

func (s *Server) listensOnAllInterfaces() bool {
	return s.host == "" || net.ParseIP(s.host).IsUnspecified()
}

func (s *Server) url(host string) string {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	if s.token == "" {
		return "http://" + net.JoinHostPort(host, port) + "/"
	}
	return "http://" + net.JoinHostPort(host, port) + "/" + s.token + "/"
}
