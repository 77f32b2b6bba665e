package server

import (
	"cmp"
	"net"
	"slices"

	"github.com/libp2p/go-netroute"
)

// adapter is a network interface with one of its IPv4 addresses.
type adapter struct {
	Name string
	IP   net.IP
}

// lanAdapters returns those through which other machines might connect, the likeliest first.
func lanAdapters() []adapter {
	var found []adapter
	interfaces, _ := net.Interfaces() // with none, the server is offered on loopback
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if ok && each.Flags&net.FlagRunning != 0 && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				found = append(found, adapter{Name: each.Name, IP: network.IP.To4()})
			}
		}
	}
	sortAdapters(found, defaultRouteSource())
	return found
}

// defaultRouteSource returns the address that this machine uses for the internet, or nil.
// It only reads the routing table.
func defaultRouteSource() net.IP {
	router, err := netroute.New()
	if err != nil {
		return nil
	}
	_, _, source, _ := router.Route(net.IPv4(203, 0, 113, 1)) // reserved for examples, so no specific route has it
	return source
}

// sortAdapters puts the default route's first. Of the rest, those in ranges that virtual
// machines and containers use by default go last.
func sortAdapters(adapters []adapter, defaultSource net.IP) {
	rank := func(a adapter) int {
		ip := a.IP.To4()
		switch {
		case ip.Equal(defaultSource):
			return 0
		case ip[0] == 172 && ip.IsPrivate(), ip[0] == 192 && ip[1] == 168 && (ip[2] == 56 || ip[2] == 122): // Docker and WSL; VirtualBox; libvirt
			return 2
		}
		return 1
	}
	slices.SortStableFunc(adapters, func(a, b adapter) int { return cmp.Compare(rank(a), rank(b)) })
}
