package server

import (
	"fmt"
	"net"
	"net/http"
	"testing"
	"testing/fstest"
)

func TestASiteIsServedWithItsTypesAndWithoutHiddenFiles(t *testing.T) {
	s, err := ListenSite(Options{Addr: "127.0.0.1:0"}, fstest.MapFS{"index.html": {}, "v1/main.js": {}, "v1/a.wasm": {}, ".git/config": {}})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.Serve(t.Context()) }()
	for path, want := range map[string]string{
		"": "text/html; charset=utf-8", "v1/main.js": "text/javascript; charset=utf-8", "v1/a.wasm": "application/wasm",
		".git/config": "", "v1/": "", "session": "",
	} {
		status, contentType := get(t, s.URL()+path, "localhost")
		if want == "" && status != http.StatusNotFound || want != "" && contentType != want {
			t.Errorf("/%s gives %d %s, want %q", path, status, contentType, want)
		}
	}
	if status, _ := get(t, s.URL(), "example.org"); status != http.StatusForbidden {
		t.Errorf("another host's name gives %d", status)
	}
}

func TestTheDefaultRoutesAdapterComesFirst(t *testing.T) {
	for route, want := range map[string]string{"172.20.1.9": "wifi cable virtualbox docker", "10.1.2.3": "cable virtualbox docker wifi", "": "cable virtualbox docker wifi"} {
		adapters := []adapter{
			{"virtualbox", net.ParseIP("192.168.56.1")}, {"docker", net.ParseIP("172.17.0.1")},
			{"wifi", net.ParseIP("172.20.1.9")}, {"cable", net.ParseIP("10.1.2.3")},
		}
		sortAdapters(adapters, net.ParseIP(route))
		if got := fmt.Sprint(adapters[0].Name, " ", adapters[1].Name, " ", adapters[2].Name, " ", adapters[3].Name); got != want {
			t.Errorf("with the default route from %q: got %s, want %s", route, got, want)
		}
	}
}
