package server

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/playfield/playfield"
	"github.com/playfield/playfield/games/blocks"
	"github.com/playfield/playfield/internal/web/session"
)

func start(t *testing.T, lan bool) *Server {
	t.Helper()
	s, err := Listen(Options{Addr: "127.0.0.1:0", LAN: lan}, &session.Config{Games: []*playfield.Spec{blocks.Spec()}})
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = s.Serve(t.Context()) }()
	return s
}

// get requests url with the given Host header.
func get(t *testing.T, url, host string) (status int, contentType string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode, response.Header.Get("Content-Type")
}

func dial(t *testing.T, s *Server, id int, origin string) (*websocket.Conn, error) {
	t.Helper()
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
	conn, _, err := websocket.Dial(t.Context(), fmt.Sprintf("%ssession?id=%016d", s.URL(), id), options)
	if err == nil {
		conn.SetReadLimit(-1)
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, err
}

// sendHello sends a hello request. It returns -1 if the server answers, or else the
// status with which the server closes the connection.
func sendHello(ctx context.Context, conn *websocket.Conn, padding int) websocket.StatusCode {
	go func() {
		_ = conn.Write(ctx, websocket.MessageText, []byte(`{"type":"hello"}`+strings.Repeat(" ", padding)))
	}()
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return max(websocket.CloseStatus(err), 0)
		}
		if strings.Contains(string(data), `"type":"state"`) {
			return -1
		}
	}
}

func TestOnlyThePagesFilesAreServed(t *testing.T) {
	s := start(t, false)
	for path, want := range map[string]string{
		"": "200 text/html", "main.js": "200 text/javascript", "pixel.ttf": "200 font/ttf",
		"page.go": "404", "..%2fpage.go": "404", "web/": "404", "session": "400",
	} {
		if status, kind := get(t, s.URL()+path, ""); !strings.HasPrefix(fmt.Sprint(status, " ", kind), want) {
			t.Errorf("/%s: got %d %s, want %s", path, status, kind, want)
		}
	}
}

func TestHostAndOriginAreChecked(t *testing.T) {
	s := start(t, false)
	for host, want := range map[string]int{"localhost:1": 200, "[::1]:1": 200, "other.example": 403, "localhost.example:1": 403} {
		if status, _ := get(t, s.URL(), host); status != want {
			t.Errorf("Host %s: got %d, want %d", host, status, want)
		}
	}
	for origin, allowed := range map[string]bool{s.URL(): true, "http://other.example": false, "http://127.0.0.1:1": false, "null": false} {
		if _, err := dial(t, s, 1, origin); (err == nil) != allowed {
			t.Errorf("Origin %s: got %v", origin, err)
		}
	}
}

func TestTheLANNeedsTheToken(t *testing.T) {
	s := start(t, true)
	bare := strings.TrimSuffix(s.URL(), s.token+"/")
	for url, want := range map[string]int{
		s.URL(): 200, bare + s.token: 200, s.URL() + "main.js": 200,
		bare: 403, bare + "main.js": 403, bare + "session?id=0123456789abcdef": 403, bare + s.token[1:] + "/": 403,
	} {
		if status, _ := get(t, url, ""); status != want {
			t.Errorf("%s: got %d, want %d", url, status, want)
		}
	}
	if other := start(t, true); other.token == s.token || len(s.token) < 20 {
		t.Errorf("tokens %q and %q", s.token, other.token)
	}
	if conn, err := dial(t, s, 1, bare); err != nil || sendHello(t.Context(), conn, 0) != -1 {
		t.Errorf("no session with the token: %v", err)
	}
}

func TestABusyPortSaysWhatToDo(t *testing.T) {
	_, err := Listen(Options{Addr: start(t, false).listener.Addr().String()}, nil)
	if err == nil || !strings.Contains(err.Error(), "already in use") || !strings.Contains(err.Error(), "--addr 127.0.0.1:0") {
		t.Errorf("got %v", err)
	}
}

func TestMessagesAndPagesAreBounded(t *testing.T) {
	s := start(t, false)
	visit := func(id, padding int) websocket.StatusCode {
		conn, err := dial(t, s, id, s.URL())
		if err != nil {
			t.Fatal(err)
		}
		status := sendHello(t.Context(), conn, padding)
		go func() { // a page keeps reading, which answers the server's pings
			for err == nil {
				_, _, err = conn.Read(t.Context())
			}
		}()
		return status
	}
	if visit(0, maxMessage) == -1 {
		t.Error("an oversized message was answered")
	}
	for id := 1; id <= maxSessions; id++ { // the last takes the place of page 0, which has gone
		if status := visit(id, 0); status != -1 {
			t.Fatalf("page %d was turned away with %v", id, status)
		}
	}
	if status := visit(maxSessions+1, 0); status != websocket.StatusTryAgainLater {
		t.Errorf("one page too many got %v", status)
	}
	if status := visit(1, 0); status != -1 {
		t.Errorf("a page that came back got %v", status)
	}
}

func TestStreamsComeOnlyFromLocalPrograms(t *testing.T) {
	s, err := Listen(Options{Addr: "127.0.0.1:0"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.listener.Close() }()
	address := s.HandleStream(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	for from, want := range map[[2]string]int{{"127.0.0.1:9", ""}: 200, {"[::1]:9", ""}: 200, {"127.0.0.1:9", s.URL()}: 403, {"192.0.2.1:9", ""}: 403} {
		request, response := httptest.NewRequest(http.MethodGet, address, nil), httptest.NewRecorder() // no connection is made
		request.RemoteAddr = from[0]
		if from[1] != "" {
			request.Header.Set("Origin", from[1])
		}
		s.ServeHTTP(response, request)
		if response.Code != want {
			t.Errorf("%v: got %d, want %d", from, response.Code, want)
		}
	}
}
