package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

// otherDevice returns a client of the same player, with a token of its own.
func (c testClient) otherDevice() testClient {
	code := c.post("/api/v1/me/transfer", "").text("code")
	c.token = c.node.anonymous().post("/api/v1/sessions", `{"transfer":%q}`, code).text("token")
	return c.with("Authorization", "Bearer "+c.token)
}

func TestABlockEndsAStream(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	s := ann.stream(http.MethodGet, ask("analysis"), "")
	s.next().has(`{"type":"lines"}`)
	must(t, n.beside().Store.BlockPlayer(t.Context(), ann.id, true))
	s.after("lines").has(`{"type":"error","error":{"code":"blocked","key":"session.barred"}}`)
	if s.lines.Scan() {
		t.Errorf("%s followed the error", s.lines.Text())
	}
	awaitIdleEngine(n)
	eventually(t, "the stream is forgotten", func() bool { return n.front.Connections.Streams() == 0 })
}

func TestOneTokensConnectionsCanBeClosed(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	tablet := n.player("Ann")
	gone, kept := tablet.byCookie().open("/api/v1/me/ws"), tablet.otherDevice().open("/api/v1/me/ws")
	s := tablet.stream(http.MethodGet, ask("analysis"), "")
	n.front.Connections.CloseToken(tablet.id, players.TokenHash(tablet.token), web.CloseBarred)
	gone.awaitClose(closeBarred)
	s.after("lines").has(`{"type":"error"}`)
	kept.do(`{"type":"ping"}`)
}

func TestAPlayerIsToldOfTheirGamesAnywhere(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		n.anonymous().refusedSocket("/api/v1/me/ws").fails(http.StatusUnauthorized, "unauthorized")
		ann := n.player("Ann")
		k := ann.open("/api/v1/me/ws")
		k.await(`{"type":"games","games":[]}`)
		g := startGameOf(ann, n.player("Bo"), "")
		k.await(`{"type":"games","games":[{"id":%q,"room":%q,"status":"playing","black":{"name":"Bo"}}]}`, g.id, g.room)
		ann.open("/api/v1/me/ws").await(`{"type":"games","games":[{"id":%q}]}`, g.id)
		k.gets("bad_request", `{"type":"resign"}`)
		g.play(foolsMate)
		k.await(`{"type":"games","games":[]}`)
	})
}

func TestARefusalCarriesItsKeyAndArguments(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{}).startGame("")
	g.ann.get(ask("bestmove", "depth", "99")).is(http.StatusBadRequest, `{"error":{"code":"bad_request",
		"message":"depth must be a whole number from 1 to 30","key":"request.badCount","args":{"name":"depth","max":30}}}`)
	g.white.exchange(`{"type":"move","id":"a","uci":"e2e4","ply":4}`).has(`{"code":"stale_ply","key":"room.stalePly","args":{"sent":4}}`)
}

func TestADamagedRoomIsRefusedForGood(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startGame("")
		plantUnknownEvent(t, n.beside().Store, g.room)
		g.white.gets("damaged", `{"type":"move","uci":"e2e4","ply":0}`)
		g.white.awaitClose(closeDamaged)
		for _, refusal := range []testResponse{g.ann.get(roomPath(g.room)), g.ann.refusedSocket(roomPath(g.room) + "/ws")} {
			refusal.is(http.StatusConflict, `{"error":{"code":"damaged","key":"room.damaged"}}`)
			if wait := refusal.header.Get("Retry-After"); wait != "" {
				t.Errorf("told to retry after %s", wait)
			}
		}
		g.ann.get("/api/v1/me/games").hasStatus(http.StatusOK)
	})
}

// plantUnknownEvent appends to a room's log what only a later release could read.
func plantUnknownEvent(t *testing.T, s store.Store, room string) {
	key := strings.ToLower(room)
	entries, err := s.Read(t.Context(), key, 0)
	must(t, err)
	last := entries[len(entries)-1]
	entry := store.Entry{Head: store.Head{Seq: last.Seq + 1, ID: "planted"}, Data: []byte(`{"at":1,"events":[{"teleported":{}}]}`)}
	must(t, s.Append(t.Context(), store.Change{Room: key, After: last.Head, Entry: entry}))
}
