package server

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/server/internal/web"
)

// frozen stops a limit from refilling, so that a test can count to it however slow the machine.
// It must come before the node's first request.
func frozen(l *web.Limit) *web.Limit {
	l.Player.PerSecond, l.Address.PerSecond = 1e-9, 1e-9
	return l
}

func TestEachRateEndsInAClearRefusal(t *testing.T) {
	t.Parallel()
	request := func(method, path, body string) func(testClient) func() bool {
		return func(c testClient) func() bool {
			return func() bool {
				r := c.request(method, path, body)
				if r.status >= http.StatusBadRequest {
					r.fails(http.StatusTooManyRequests, "rate_limited")
					mentions(r.t, r.header.Get("Retry-After"), "1")
				}
				return r.status < http.StatusBadRequest
			}
		}
	}
	command := func(command string) func(testClient) func() bool {
		return func(c testClient) func() bool {
			k := c.join(c.create(`{}`).text("name"))
			return func() bool { return k.try(command) != "rate_limited" }
		}
	}
	for _, c := range []struct {
		name    string
		limit   func(web.Limits) *web.Limit
		allowed int
		start   func(testClient) func() bool
	}{
		{"requests", func(l web.Limits) *web.Limit { return l.Requests }, 200, request(http.MethodGet, "/api/v1/me", "")},
		{"rooms", func(l web.Limits) *web.Limit { return l.Rooms }, 30, request(http.MethodPost, "/api/v1/rooms", "")},
		{"pairings", func(l web.Limits) *web.Limit { return l.Rooms }, 30, request(http.MethodPost, "/api/v1/pairings", "")},
		{"renames", func(l web.Limits) *web.Limit { return l.Profile }, 10, request(http.MethodPatch, "/api/v1/me", `{"name":"A"}`)},
		{"transfers", func(l web.Limits) *web.Limit { return l.Profile }, 10, request(http.MethodPost, "/api/v1/me/transfer", "")},
		{"searches", func(l web.Limits) *web.Limit { return l.Engine }, 60, request(http.MethodGet, "/api/v1/bestmove?depth=1", "")},
		{"commands", func(l web.Limits) *web.Limit { return l.Commands }, 200, command(`{"type":"ping"}`)},
		{"chat", func(l web.Limits) *web.Limit { return l.Chat }, 10, command(`{"type":"chat","text":"hi"}`)},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := startNode(t, Config{})
			frozen(c.limit(n.front.Limits))
			try := c.start(n.player("Ann"))
			for i := range c.allowed + 1 {
				if allowed := try(); allowed != (i < c.allowed) {
					t.Fatalf("use %d: allowed is %v", i+1, allowed)
				}
			}
			if !c.start(n.player("Bo"))() {
				t.Error("a classmate was refused too")
			}
		})
	}
}

func TestNewSessionsAreCountedByTheTrueAddress(t *testing.T) {
	t.Parallel()
	for _, config := range []Config{{}, {TrustedProxies: loopbackProxy}} {
		n := startNode(t, config)
		frozen(n.front.Limits.Sessions).Address.Burst = 2
		from := func(address string) testResponse {
			return n.anonymous().with("X-Forwarded-For", address).post("/api/v1/sessions", `{"name":"Ann"}`)
		}
		from("192.0.2.1").hasStatus(http.StatusCreated)
		from("192.0.2.1").hasStatus(http.StatusCreated)
		from("192.0.2.9, 192.0.2.1").fails(http.StatusTooManyRequests, "rate_limited")
		if allowed := from("192.0.2.2").status == http.StatusCreated; allowed != (config.TrustedProxies != nil) {
			t.Errorf("with the proxies %v, another forwarded address was allowed: %v", config.TrustedProxies, allowed)
		}
	}
}

func TestGuessingTheAccessCodeIsLimited(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{AccessCode: "rook", TrustedProxies: loopbackProxy})
	frozen(n.front.Limits.Guesses)
	guess := func(code string) testResponse {
		return n.anonymous().with("X-Forwarded-For", "192.0.2.1").post("/api/v1/sessions", `{"name":"Eve","accessCode":%q}`, code)
	}
	for i := range 30 {
		guess(strconv.Itoa(i)).fails(http.StatusUnauthorized, "unauthorized")
	}
	guess("pawn").fails(http.StatusTooManyRequests, "rate_limited")
	guess("rook").fails(http.StatusTooManyRequests, "rate_limited")
	n.player("Ann") // from another address
}

func TestSocketsAreCounted(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	var last *testSocket
	for range socketsPerPlayer {
		last = ann.open("/api/v1/lobby/ws")
	}
	ann.refusedSocket("/api/v1/lobby/ws").fails(http.StatusTooManyRequests, "rate_limited")
	last.drop()
	eventually(t, "the socket is forgotten", func() bool { return n.front.Connections.Sockets() < socketsPerPlayer })
	ann.open("/api/v1/lobby/ws")
}

func TestOpenGamesAreCounted(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.front.Limits.Rooms.Player.Burst = 100
	ann := n.player("Ann")
	for range 50 {
		ann.create(`{}`)
	}
	mentions(t, ann.post("/api/v1/rooms", `{}`).fails(http.StatusTooManyRequests, "rate_limited"), "games open")
}

func TestLiftingTheLimitsLeavesThoseOfSize(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoRateLimits: true})
	g := n.startGame("")
	for range 60 {
		g.ann.join(g.ann.create(`{}`).text("name")).do(`{"type":"chat","text":"hi"}`)
	}

	pad := func(object string, size int) string { return object + strings.Repeat(" ", size-len(object)) }
	g.ann.create(pad(`{}`, maxBody))
	g.ann.post("/api/v1/rooms", pad(`{}`, maxBody+1)).fails(http.StatusRequestEntityTooLarge, "too_large")
	unannounced := io.MultiReader(strings.NewReader(pad(`{}`, 4*maxBody)))
	response, err := n.web.Post(n.url+"/api/v1/sessions", "application/json", unannounced)
	must(t, err)
	defer response.Body.Close()
	readResponse(t, response).fails(http.StatusRequestEntityTooLarge, "too_large")
	g.ann.with("X-Padding", strings.Repeat("x", 2*maxHeader)).get("/").hasStatus(http.StatusRequestHeaderFieldsTooLarge)

	g.white.exchange(pad(`{"type":"ping","id":"a"}`, maxFrame)).has(`{"type":"ok"}`)
	for _, size := range []int{maxFrame + 1, 64 << 10} {
		k := g.ann.join(g.room)
		k.write(pad(`{"type":"resign","id":"b"}`, size))
		k.awaitClose(closeTooLarge)
	}
	g.play("e2e4 e7e5")
}

func TestAClassOf60PlaysBlitzBehindOneAddress(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.AccessCode = "5b"
		n := startNode(t, config)
		// With no refill, the allowances must cover it all as if it took no time.
		for _, l := range []*web.Limit{n.front.Limits.Requests, n.front.Limits.Sessions, n.front.Limits.Guesses, n.front.Limits.Rooms, n.front.Limits.Commands, n.front.Limits.Chat} {
			frozen(l)
		}
		var class sync.WaitGroup
		for table := range 30 {
			class.Go(func() {
				ann, bo := n.player(fmt.Sprint("Ann ", table)).byCookie(), n.player(fmt.Sprint("Bo ", table)).byCookie()
				g := startGameOf(ann, bo, blitzClock)
				for _, pupil := range []testClient{ann, bo} {
					pupil.get("/api/v1/config").hasStatus(http.StatusOK)
					pupil.get("/api/v1/me").hasStatus(http.StatusOK)
					pupil.open("/api/v1/lobby/ws")
					pupil.join(g.room).do(`{"type":"chat","text":"good luck"}`)
				}
				g.play(strings.Join(randomgame.Moves(uint64(table), 10), " "))
			})
		}
		class.Wait()
		n.player("Teacher").open("/api/v1/lobby/ws").await(`{"players":61}`)
	})
}
