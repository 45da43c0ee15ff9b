package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/dev/redistest"
)

// patience is how long a test waits for something that must happen, on however busy a machine.
const patience = 40 * time.Second

// What the docs promise, which tests state for themselves as an outside program would.
const (
	cookieName = "chessroom_session"

	maxHeader, maxBody, maxFrame, maxPGNFile    = 32 << 10, 8 << 10, 4 << 10, 10 << 20
	socketsPerPlayer, inboxSize                 = 20, 16
	headerTimeout, writeTimeout, requestTimeout = 10 * time.Second, 20 * time.Second, time.Minute

	closeTooLarge, closeFailed, closeRestarting = 1009, 1011, 1012
	closeBarred, closeRoomGone, closeDamaged    = 4403, 4404, 4409
)

// testNode is a server on a real port, which tests use as an outside program would.
type testNode struct {
	*Server
	t    *testing.T
	addr string // host and port
	url  string // with the base path
	logs *lockedBuffer
	web  *http.Client
	stop func() error
}

// startNode serves until the test ends, from a new SQLite store unless config names one.
func startNode(t *testing.T, config Config) *testNode {
	t.Helper()
	if config.DataDir == "" {
		config.DataDir = t.TempDir()
	}
	logs := new(lockedBuffer)
	config.Log = slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s, err := New(t.Context(), config)
	must(t, err)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)

	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	served := make(chan error, 1)
	go func() { served <- s.Serve(ctx, l) }()
	n := &testNode{Server: s, t: t, addr: l.Addr().String(), logs: logs}
	n.url = "http://" + n.addr + s.config.BasePath
	n.web = &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: 64},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	n.stop = sync.OnceValue(func() error {
		n.web.CloseIdleConnections()
		cancel()
		return <-served
	})
	t.Cleanup(func() {
		if err := n.stop(); err != nil {
			t.Errorf("stopping: %v", err)
		}
	})
	return n
}

// storeConfigs make a Config with a new store of each kind.
var storeConfigs = map[string]func(*testing.T) Config{
	"sqlite": func(t *testing.T) Config { return Config{DataDir: t.TempDir()} },
	"redis":  func(t *testing.T) Config { return Config{RedisURL: redistest.Start(t).URL()} },
}

// onEachStore runs test in parallel, once for each kind of store.
func onEachStore(t *testing.T, test func(*testing.T, Config)) {
	t.Parallel()
	for name, config := range storeConfigs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, config(t))
		})
	}
}

// beside opens n's store a second time, as `chessroom admin` does.
func (n *testNode) beside() *backend.Backend {
	b, err := backend.Open(n.t.Context(), backend.Config{DataDir: n.config.DataDir, RedisURL: n.config.RedisURL, Log: n.log})
	must(n.t, err)
	n.t.Cleanup(func() { must(n.t, b.Close()) })
	return b
}

// testClient makes requests with a fixed set of headers.
type testClient struct {
	node      *testNode
	header    http.Header
	id, token string
}

func (n *testNode) anonymous() testClient { return testClient{node: n, header: http.Header{}} }

// player starts a session, and returns a client that sends its token as a bearer.
func (n *testNode) player(name string) testClient {
	n.t.Helper()
	got := n.anonymous().post("/api/v1/sessions", `{"name":%q,"accessCode":%q}`, name, n.config.AccessCode).
		is(http.StatusCreated, `{}`)
	c := n.anonymous().with("Authorization", "Bearer "+got.text("token"))
	c.id, c.token = got.text("player.id"), got.text("token")
	return c
}

// with returns a client that sends one more header, or omits it if value is empty.
func (c testClient) with(header, value string) testClient {
	c.header = c.header.Clone()
	if c.header.Del(header); value != "" {
		c.header.Set(header, value)
	}
	return c
}

func (c testClient) byCookie() testClient {
	return c.with("Authorization", "").with("Cookie", cookieName+"="+c.token)
}

func (c testClient) via(n *testNode) testClient {
	c.node = n
	return c
}

func (c testClient) get(path string) testResponse {
	c.node.t.Helper()
	return c.request(http.MethodGet, path, "")
}

func (c testClient) post(path, bodyFormat string, args ...any) testResponse {
	c.node.t.Helper()
	return c.request(http.MethodPost, path, jsonf(bodyFormat, args...))
}

func (c testClient) request(method, path, body string) testResponse {
	t := c.node.t
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), method, c.node.url+path, strings.NewReader(body))
	must(t, err)
	r.Header, r.Host = c.header.Clone(), c.header.Get("Host")
	response, err := c.node.web.Do(r)
	must(t, err)
	defer response.Body.Close()
	return readResponse(t, response)
}

// create opens a room, and returns it.
func (c testClient) create(optionsFormat string, args ...any) doc {
	c.node.t.Helper()
	return c.post("/api/v1/rooms", optionsFormat, args...).is(http.StatusCreated, `{}`)
}

func roomPath(name string) string { return "/api/v1/rooms/" + url.PathEscape(name) }

type testResponse struct {
	doc
	status int
	header http.Header
}

func readResponse(t *testing.T, r *http.Response) testResponse {
	t.Helper()
	body, err := io.ReadAll(r.Body)
	must(t, err)
	return testResponse{parseDoc(t, body), r.StatusCode, r.Header}
}

// is checks the status, and the body against a pattern.
func (r testResponse) is(status int, pattern string, args ...any) doc {
	r.t.Helper()
	r.hasStatus(status)
	return r.has(pattern, args...)
}

func (r testResponse) hasStatus(status int) testResponse {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("status %d, want %d: %.500s", r.status, status, r.raw)
	}
	return r
}

// fails checks for an error in the API's form, and returns its message.
func (r testResponse) fails(status int, code string) string {
	r.t.Helper()
	message := r.is(status, `{"error":{"code":%q}}`, code).text("error.message")
	if message == "" {
		r.t.Fatalf("no message in %s", r.raw)
	}
	return message
}

// doc is JSON from the server. Tests match it against patterns, so they state the wire as it is.
type doc struct {
	t     *testing.T
	raw   string
	value any
}

func parseDoc(t *testing.T, data []byte) doc {
	d := doc{t: t, raw: string(data)}
	_ = json.Unmarshal(data, &d.value) // What is not JSON matches no pattern.
	return d
}

// jsonf is Sprintf, except that %q writes a string as JSON does.
func jsonf(format string, args ...any) string {
	if len(args) == 0 {
		return format
	}
	quoted := slices.Clone(args)
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			quoted[i] = jsonString(s)
		}
	}
	return fmt.Sprintf(format, quoted...)
}

type jsonString string

func (s jsonString) Format(f fmt.State, verb rune) {
	text := []byte(s)
	if verb == 'q' {
		text, _ = json.Marshal(string(s))
	}
	_, _ = f.Write(text)
}

// matches reports whether d holds all that the pattern does. Objects may have more fields than
// their pattern, but arrays no more elements.
func (d doc) matches(pattern string, args ...any) bool {
	var want any
	if err := json.Unmarshal([]byte(jsonf(pattern, args...)), &want); err != nil {
		panic(fmt.Sprintf("bad pattern %s: %v", pattern, err))
	}
	return holds(d.value, want)
}

func holds(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := got.(map[string]any)
		for key, field := range want {
			value, present := object[key]
			ok = ok && present && holds(value, field)
		}
		return ok
	case []any:
		array, ok := got.([]any)
		ok = ok && len(array) == len(want)
		for i, element := range want {
			ok = ok && holds(array[i], element)
		}
		return ok
	default:
		return got == want
	}
}

func (d doc) has(pattern string, args ...any) doc {
	d.t.Helper()
	if !d.matches(pattern, args...) {
		d.t.Fatalf("got  %.3000s\nwant %s", d.raw, jsonf(pattern, args...))
	}
	return d
}

// at returns the value at a path such as "game.moves.0.san", or nil.
func (d doc) at(path string) any {
	value := d.value
	for key := range strings.SplitSeq(path, ".") {
		array, _ := value.([]any)
		object, _ := value.(map[string]any)
		value = object[key]
		if i, err := strconv.Atoi(key); err == nil && i < len(array) {
			value = array[i]
		}
	}
	return value
}

func valueAt[T any](d doc, path string) T {
	d.t.Helper()
	value, ok := d.at(path).(T)
	if !ok {
		d.t.Fatalf("no %T at %s in %.3000s", value, path, d.raw)
	}
	return value
}

func (d doc) text(path string) string { d.t.Helper(); return valueAt[string](d, path) }
func (d doc) number(path string) int  { d.t.Helper(); return int(valueAt[float64](d, path)) }
func (d doc) length(path string) int  { d.t.Helper(); return len(valueAt[[]any](d, path)) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually polls for what no message announces.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func mentions(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %.2000q", part, text)
		}
	}
}

func omits(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q appears in %.2000q", part, text)
		}
	}
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

// take returns what has been written, and forgets it.
func (b *lockedBuffer) take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	text := b.buffer.String()
	b.buffer = bytes.Buffer{}
	return text
}
