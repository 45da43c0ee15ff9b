package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

var invalidCommands = []string{
	``, `null`, `[]`, `7`, `"sit"`, `{`, `{}`, `{"type":"sit"}`, `{"type":"sit","id":7}`, `{"type":"sit","id":"a"}x`,
	"{\"type\":\"chat\",\"id\":\"a\",\"text\":\"\xff\"}", `{"type":"sit","id":"` + strings.Repeat("x", 65) + `"}`,
	strings.Repeat("[", 100),
}

// These have an id, which their error repeats.
var invalidCommandsWithID = []string{
	`{"id":"a"}`, `{"id":"a","type":"dance"}`, `{"id":"a","type":7}`, `{"id":"a","type":"move","ply":0}`,
	`{"id":"a","type":"move","uci":"e2e4"}`, `{"type":"move","ply":"0","uci":"e2e4","id":"a"}`,
	`{"id":"a","type":"move","uci":"e2e4","ply":0.5}`, `{"id":"a","type":"offer","kind":"tea"}`,
	`{"id":"a","type":"claim"}`,
}

func TestAFrameThatIsNoCommandGetsBadRequest(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{}).startGame("")
	seq := g.state().number("seq")
	for _, frame := range invalidCommands {
		g.white.exchange(frame).has(`{"type":"error","id":"","code":"bad_request"}`)
	}
	for _, frame := range invalidCommandsWithID {
		g.white.exchange(frame).has(`{"type":"error","id":"a","code":"bad_request"}`)
	}
	const binary = 2
	must(t, g.black.conn.Write(t.Context(), binary, []byte(`{"type":"resign","id":"a"}`)))
	g.black.await(`{"type":"error","code":"bad_request"}`)
	g.state().has(`{"seq":%d}`, seq)

	id := strings.Repeat("x", 64)
	g.white.exchange(jsonf(`{"type":"move","id":%q,"uci":"e2e4","ply":0,"unknown":[1]}`, id)).has(`{"type":"ok","id":%q}`, id)
}

func TestCommandsRunInOrderEvenIfTheirSenderHasGone(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoRateLimits: true})
	g := n.startGame("")
	const lines = 3 * inboxSize
	for i := range lines {
		g.white.write(jsonf(`{"type":"chat","id":"%d","text":"%[1]d"}`, i))
	}
	for i := range lines {
		g.black.await(`{"type":"chat","text":"%d"}`, i)
	}

	g.white.write(`{"type":"resign","id":"bye"}`)
	const goingAway = 1001
	must(t, g.white.conn.Close(goingAway, ""))
	g.black.awaitRoom(`{"game":{"result":{"reason":"resignation"}}}`)
}

func TestASpectatorWhoComesMidGameMissesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startGame("")
		moves := randomgame.Moves(1, 40)
		played := make(chan struct{})
		go func() {
			defer close(played)
			g.play(strings.Join(moves, " "))
		}()
		var watchers []*testSocket // Each checks for itself that no move is repeated or skipped.
		for range 20 {
			watchers = append(watchers, n.anonymous().join(g.room))
		}
		<-played
		for _, k := range watchers {
			k.wait("the last move", func() bool { return k.plies == len(moves) })
		}
	})
}

// scriptedVisit stands for a room that misbehaves in a way that a real one cannot be made to.
type scriptedVisit func(context.Context, rooms.Command) error

func (v scriptedVisit) Do(ctx context.Context, c rooms.Command) error { return v(ctx, c) }
func (scriptedVisit) Close()                                          {}

// script serves a visit at /scripted. It must come before n's first request.
func (n *testNode) script(v scriptedVisit) {
	n.router.GET("/scripted", web.Handle(func(c *gin.Context) error {
		return n.front.OpenSocket(c, func(context.Context, *web.Socket) (web.Visit, error) { return v, nil })
	}))
}

func TestASocketIsReadWhileItsCommandWaits(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	release := make(chan struct{})
	n.script(func(context.Context, rooms.Command) error {
		<-release
		return errors.New("dial tcp: a secret address")
	})
	k := n.anonymous().open("/scripted")
	k.write(`{"type":"sit","id":"slow"}`)
	must(t, k.conn.Ping(t.Context()))
	k.do(`{"type":"ping"}`)
	close(release)
	omits(t, k.await(`{"id":"slow","code":"unavailable"}`).raw, "secret")
	mentions(t, n.logs.take(), "a secret address")
}

func TestAPanicEndsOnlyItsOwnSocketOrRequest(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.script(func(context.Context, rooms.Command) error { panic("in a room") })
	n.router.GET("/panic", func(*gin.Context) { panic("in a handler") })
	g := n.startGame("")

	k := g.ann.open("/scripted")
	k.write(`{"type":"sit","id":"a"}`)
	k.awaitClose(closeFailed)
	g.ann.get("/panic").fails(http.StatusInternalServerError, "internal")
	g.play(foolsMate)
	logs := n.logs.take()
	mentions(t, logs, "in a room", "in a handler")
	omits(t, logs, g.ann.token)
}
