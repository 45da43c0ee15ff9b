package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/rooms"
)

// TestBadConnections mostly waits for the server's real timeouts, so its cases all run at once.
func TestBadConnections(t *testing.T) {
	t.Parallel()
	var cases sync.WaitGroup
	for name, test := range map[string]func(*testing.T){
		"a slow body is dropped":                  testSlowBody,
		"a response that nobody takes is dropped": testUnreadResponses,
		"a silent player is announced":            testSilentPlayer,
		"slow headers are dropped":                testSlowHeaders,
		"a client that never reads is dropped":    testNeverReads,
		"lag is given back":                       testLagIsGivenBack,
		"at most half a second is given back":     testLagIsCapped,
		"a drain does not wait for a dead peer":   testDrain,
	} {
		cases.Go(func() { t.Run(name, test) })
	}
	cases.Wait()
}

func testSilentPlayer(t *testing.T) {
	n := startNode(t, Config{})
	g := n.startGame("")
	silent, _ := g.bo.dial(roomPath(g.room) + "/ws")
	defer runtime.KeepAlive(silent)
	g.black.drop()
	g.white.awaitRoom(`{"black":{"online":false}}`)
	eventually(t, "its socket is forgotten", func() bool { return n.front.Connections.Sockets() == 1 })
	g.white.do(`{"type":"ping"}`) // A peer that is idle for as long, but answers pings, stays.
}

func slowTestsWanted() bool { return os.Getenv("CHESSROOM_SLOW") == "1" }

// dribble sends head and then drop after drop, reading nothing, until the server hangs up.
func dribble(t *testing.T, head, drop string, limit time.Duration) {
	if limit > headerTimeout && !slowTestsWanted() {
		t.Skipf("it takes %v: set CHESSROOM_SLOW=1", limit)
	}
	conn, err := net.Dial("tcp", startNode(t, Config{}).addr)
	must(t, err)
	defer conn.Close()
	must(t, conn.SetWriteDeadline(time.Now().Add(limit+patience)))
	for _, err = io.WriteString(conn, head); err == nil; _, err = io.WriteString(conn, drop) {
		time.Sleep(200 * time.Millisecond)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection is still open")
	}
}

const unfinishedPost = "POST /api/v1/sessions HTTP/1.1\r\nHost: club.test\r\nContent-Length: 8000\r\n\r\n{"

func testSlowHeaders(t *testing.T) {
	dribble(t, "GET / HTTP/1.1\r\nHost: club.test\r\nX-Slow: ", "x", headerTimeout)
}

func testSlowBody(t *testing.T) { dribble(t, unfinishedPost, " ", requestTimeout) }

func testUnreadResponses(t *testing.T) {
	dribble(t, "", strings.Repeat("GET /metrics HTTP/1.1\r\nHost: club.test\r\n\r\n", 100), writeTimeout)
}

func testNeverReads(t *testing.T) {
	n := startNode(t, Config{})
	g := n.startGame("")
	deaf, _ := n.player("Cy").dial(roomPath(g.room) + "/ws")
	g.play(foolsMate)
	const text = 1
	eventually(t, "the client is dropped", func() bool {
		return deaf.Write(t.Context(), text, []byte(`{"type":"ping","id":"still here"}`)) != nil
	})
	g.white.awaitRoom(`{"status":"finished","spectators":0}`)
}

// delayed returns a client whose every write reaches the server late by delay.
func (c testClient) delayed(delay time.Duration) testClient {
	far := *c.node
	far.web = &http.Client{Transport: &http.Transport{
		DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, addr)
			if err != nil {
				return nil, err
			}
			return newSlowLink(conn, delay), nil
		},
	}}
	return c.via(&far)
}

// slowLink delays writes without making one wait for another, as distance does.
type slowLink struct {
	net.Conn
	delay    time.Duration
	previous chan struct{} // closed once the last write has arrived
}

func newSlowLink(conn net.Conn, delay time.Duration) *slowLink {
	l := &slowLink{conn, delay, make(chan struct{})}
	close(l.previous)
	return l
}

func (l *slowLink) Write(p []byte) (int, error) {
	data, previous, arrived := append([]byte(nil), p...), l.previous, make(chan struct{})
	l.previous = arrived
	time.AfterFunc(l.delay, func() {
		<-previous
		_, _ = l.Conn.Write(data) // A broken connection shows in its reads.
		close(arrived)
	})
	return len(p), nil
}

// playOverLink has White reply at once over a slow link. It returns what White's timed moves were
// charged, and how long they took as Black saw it.
func playOverLink(t *testing.T, roundTrip time.Duration, moves int) (charged, took time.Duration) {
	n := startNode(t, Config{})
	g := startGameOf(n.player("Ann").delayed(roundTrip), n.player("Bo"), `,"clock":{"initialMs":60000,"incrementMs":0}`)
	game := randomgame.Moves(2, 2+2*moves)
	g.play(game[0])
	for i := 1; i <= moves; i++ {
		start := time.Now()
		g.play(game[2*i-1] + " " + game[2*i])
		took += time.Since(start)
	}
	left := g.black.await(`{"type":"move","ply":%d}`, g.plies).number("clock.whiteMs")
	return time.Minute - time.Duration(left)*time.Millisecond, took
}

func testLagIsGivenBack(t *testing.T) {
	const link, moves = 200 * time.Millisecond, 40
	charged, took := playOverLink(t, link, moves)
	// Whatever a busy machine adds to the link's own delay may rightly be charged.
	if stalls := took - moves*link; charged > max(2*time.Second, stalls) {
		t.Errorf("%d instant replies cost %v, and took %v", moves, charged, took)
	}
}

func testLagIsCapped(t *testing.T) {
	const link, moves = 1200 * time.Millisecond, 3
	if charged, _ := playOverLink(t, link, moves); charged < moves*(link-510*time.Millisecond) {
		t.Errorf("%d moves over a link of %v cost only %v", moves, link, charged)
	}
}

func testDrain(t *testing.T) {
	n := startNode(t, Config{})
	g := n.startGame("")
	silent, _ := g.bo.dial(roomPath(g.room) + "/ws")
	defer runtime.KeepAlive(silent)
	stalled, err := net.Dial("tcp", n.addr)
	must(t, err)
	defer stalled.Close()
	_, err = io.WriteString(stalled, unfinishedPost)
	must(t, err)

	n.drain()
	g.white.awaitClose(closeRestarting)
	for _, path := range []string{"/readyz", "/api/v1/lobby"} {
		late := httptest.NewRecorder()
		if n.ServeHTTP(late, httptest.NewRequest(http.MethodGet, path, nil)); late.Code != http.StatusServiceUnavailable {
			t.Errorf("%s answered %d during the drain", path, late.Code)
		}
	}
	must(t, n.stop())
	must(t, stalled.SetReadDeadline(time.Now().Add(patience)))
	if _, err := io.ReadAll(stalled); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("a stalled request outlived the server")
	}
}

// It is not parallel, since it measures the whole process.
func TestRoomsThatHaveGoneLeaveNothingBehind(t *testing.T) {
	count := 100
	if slowTestsWanted() {
		count = 10_000
	}
	for name, config := range storeConfigs {
		t.Run(name, func(t *testing.T) {
			config := config(t)
			config.NoRateLimits = true
			n := startNode(t, config)
			ann, bo, admin := n.player("Ann"), n.player("Bo"), rooms.NewAdmin(n.backend)
			churn := func(count int) {
				var tables errgroup.Group
				tables.SetLimit(8)
				for range count {
					tables.Go(func() error {
						g := startGameOf(ann, bo, blitzClock)
						g.play("e2e4")
						g.white.do(`{"type":"chat","text":"bye"}`)
						g.white.do(`{"type":"leave"}`)
						g.white.drop()
						return admin.CloseRoom(t.Context(), g.room)
					})
				}
				must(t, tables.Wait())
				n.web.CloseIdleConnections()
				eventually(t, "the node is idle", func() bool { return n.front.Connections.Sockets() == 0 && n.rooms.Stats().Rooms == 0 })
				n.logs.take()
			}

			goroutines := runtime.NumGoroutine()
			churn(30) // fills pools and caches
			// On a busy machine Redis's client opens more connections, each with up to 256 kB of buffers.
			// Rooms are measured in a round in which it opens none.
			var heap uint64
			for range 10 {
				pooled := redisConnections(t, config)
				heap = liveHeap()
				churn(count)
				if redisConnections(t, config) == pooled {
					break
				}
			}
			defer func() {
				t.Logf("goroutines %d → %d, heap %d → %d", goroutines, runtime.NumGoroutine(), heap, liveHeap())
			}()
			const spareGoroutines, spareHeap = 8, 300 << 10 // for the store's pool of connections
			eventually(t, "goroutines and heap are back", func() bool {
				return runtime.NumGoroutine() <= goroutines+spareGoroutines && liveHeap() <= heap+spareHeap
			})
		})
	}
}

func redisConnections(t *testing.T, config Config) int {
	t.Helper()
	if config.RedisURL == "" {
		return 0
	}
	options, err := redis.ParseURL(config.RedisURL)
	must(t, err)
	client := redis.NewClient(options)
	defer client.Close()
	listed, err := client.ClientList(t.Context()).Result()
	must(t, err)
	return strings.Count(listed, "\n")
}

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // The first only demotes what sync.Pool holds.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
