package server

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

// The requests go straight to the handler, so the other machines' addresses are only text.
func TestOnlyOurOwnPageOnThisMachineReachesTheFolder(t *testing.T) {
	s := start(t, true)
	reached := false
	s.HandleFolder(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { reached = r.URL.Path == "/save" }))
	for name, test := range map[string]struct {
		change func(r *http.Request)
		want   bool
	}{
		"our page":            {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-origin") }, true},
		"IPv6":                {func(r *http.Request) { r.RemoteAddr, r.Host = "[::1]:5000", "[::1]:8420" }, true},
		"a visitor":           {func(r *http.Request) { r.RemoteAddr, r.Host = "192.0.2.7:5000", "192.0.2.1:8420" }, false},
		"a visitor's Host":    {func(r *http.Request) { r.RemoteAddr = "192.0.2.7:5000" }, false},
		"a forwarded port":    {func(r *http.Request) { r.Host = "192.0.2.1:8420" }, false},
		"a proxy":             {func(r *http.Request) { r.Header.Set("X-Forwarded-For", "192.0.2.7") }, false},
		"a standard proxy":    {func(r *http.Request) { r.Header.Set("Forwarded", "for=192.0.2.7") }, false},
		"another site":        {func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }, false},
		"another port's page": {func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:3000") }, false},
		"no token":            {func(r *http.Request) { r.URL.Path = "/folder/save" }, false},
		"GET":                 {func(r *http.Request) { r.Method = http.MethodGet }, false},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://127.0.0.1:8420/"+s.token+"/folder/save", nil)
		request.RemoteAddr = "127.0.0.1:5000"
		test.change(request)
		reached = false
		s.ServeHTTP(httptest.NewRecorder(), request)
		if reached != test.want {
			t.Errorf("%s: reached is %v", name, reached)
		}
	}
}
