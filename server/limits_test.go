package server

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/words"
)

func TestALimitRefillsAndSparesOthers(t *testing.T) {
	l := &limit{
		refusal:   rateLimited(words.New("limit.test", "no")),
		players:   buckets{allowance: allowance{2, 1}},
		addresses: buckets{allowance: allowance{3, 1}},
	}
	now := time.Unix(1e9, 0)
	for i, step := range []struct {
		wait    time.Duration
		who     caller
		allowed bool
	}{
		{0, caller{"ann", "school"}, true},
		{0, caller{"ann", "school"}, true},
		{0, caller{"ann", "school"}, false},
		{0, caller{"ann", "home"}, false},
		{0, caller{"bo", "school"}, true}, // Ann's refusals cost the school nothing.
		{0, caller{"", "school"}, false},
		{0, caller{"cy", "home"}, true},
		{time.Second, caller{"ann", "school"}, true},
		{2 * sweepInterval, caller{"di", "club"}, true},
	} {
		now = now.Add(step.wait)
		if err := l.spend(step.who, now); (err == nil) != step.allowed {
			t.Errorf("step %d: %v got %v", i, step.who, err)
		}
	}
	if kept := len(l.players.byKey) + len(l.addresses.byKey); kept != 2 {
		t.Errorf("%d buckets are kept for one caller", kept)
	}
}

// frozen stops a limit from refilling, so that a test can count to it however slow the machine.
// It must come before the node's first request.
func frozen(l *limit) *limit {
	l.players.perSecond, l.addresses.perSecond = 1e-9, 1e-9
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
		limit   func(limits) *limit
		allowed int
		start   func(testClient) func() bool
	}{
		{"requests", func(l limits) *limit { return l.requests }, 200, request(http.MethodGet, "/api/v1/me", "")},
		{"rooms", func(l limits) *limit { return l.rooms }, 30, request(http.MethodPost, "/api/v1/rooms", "")},
		{"pairings", func(l limits) *limit { return l.rooms }, 30, request(http.MethodPost, "/api/v1/pairings", "")},
		{"renames", func(l limits) *limit { return l.profile }, 10, request(http.MethodPatch, "/api/v1/me", `{"name":"A"}`)},
		{"transfers", func(l limits) *limit { return l.profile }, 10, request(http.MethodPost, "/api/v1/me/transfer", "")},
		{"searches", func(l limits) *limit { return l.engine }, 60, request(http.MethodGet, "/api/v1/bestmove?depth=1", "")},
		{"commands", func(l limits) *limit { return l.commands }, 200, command(`{"type":"ping"}`)},
		{"chat", func(l limits) *limit { return l.chat }, 10, command(`{"type":"chat","text":"hi"}`)},
	} {
		t.Run(c.name, func(t *testing.T) {
			n := startNode(t, Config{})
			frozen(c.limit(n.limits))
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
		frozen(n.limits.sessions).addresses.burst = 2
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
	frozen(n.limits.guesses)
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
	eventually(t, "the socket is forgotten", func() bool { return n.sockets.size() < socketsPerPlayer })
	ann.open("/api/v1/lobby/ws")

	open := newSockets(false)
	for i := range socketsPerAddress + 1 {
		if err := open.add(&socket{caller: caller{address: "school"}}); (err == nil) != (i < socketsPerAddress) {
			t.Fatalf("socket %d from one address: %v", i+1, err)
		}
	}
	must(t, open.add(&socket{caller: caller{address: "home"}}))
}

func TestOpenGamesAreCounted(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.limits.rooms.players.burst = 100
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
		for _, l := range []*limit{n.limits.requests, n.limits.sessions, n.limits.guesses, n.limits.rooms, n.limits.commands, n.limits.chat} {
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
