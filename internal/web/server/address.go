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

// defaultPort is fixed because a browser keeps localStorage, and so best scores, per origin.
const defaultPort = "8420"

// Check reports options that cannot be right on any machine.
func (o Options) Check() error {
	_, _, err := o.hostPort()
	return err
}

func (o Options) hostPort() (host, port string, err error) {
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

func listen(options Options) (net.Listener, string, error) {
	const windowsAddressInUse = syscall.Errno(10048)
	host, port, err := options.hostPort()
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
	if s.listensOnAllInterfaces() {
		return s.url(lanAddress())
	}
	return s.url(s.host)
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

// lanAddress picks among this machine's IPv4 addresses. Home networks are
// mostly 192.168 or 10, and virtual adapters mostly 172.
func lanAddress() string {
	best, bestRank := "127.0.0.1", 0
	interfaces, _ := net.Interfaces()
	for _, adapter := range interfaces {
		addresses, _ := adapter.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if !ok || adapter.Flags&net.FlagRunning == 0 || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() {
				continue
			}
			rank := cmp.Or(map[byte]int{192: 4, 10: 3, 172: 1}[network.IP.To4()[0]], 2)
			if rank > bestRank {
				best, bestRank = network.IP.String(), rank
			}
		}
	}
	return best
}
