package server

import (
	"net/http"
	"testing"
)

func TestThoseWhoFollowAreToldWhereTheirGameIs(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		ann, bo := n.player("Ann"), n.player("Bo")
		ann.join(ann.post("/api/v1/rooms", `{"pairing":false}`).text("name"))
		cy := n.player("Cy")
		open := cy.post("/api/v1/rooms", `{}`).text("name")
		own := bo.post("/api/v1/pairings", `{"follow":true}`).is(http.StatusOK, `{"status":"waiting","seeking":true}`).text("name")
		waiting := bo.join(own)
		cy.join(open)
		waiting.await(`{"type":"room","room":{"movedTo":%q}}`, open)
	})
}

func TestTheLiveLobbyIsAnOption(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	g := n.startGame("")
	live := n.anonymous().open("/api/v1/lobby/ws?show=live")
	live.await(`{"rooms":[{"status":"playing"}]}`)
	g.play(foolsMate)
	live.await(`{"rooms":[{"status":"finished","ended":{"result":{"winner":"black"}}}]}`)
	g.white.drop()
	g.black.drop()
	live.await(`{"rooms":[]}`)
	g.ann.get("/api/v1/lobby?show=live").is(http.StatusOK, `{"rooms":[]}`)
	g.ann.get("/api/v1/lobby").is(http.StatusOK, `{"rooms":[{"status":"finished"}]}`)
	g.ann.get("/api/v1/lobby?show=best").fails(http.StatusBadRequest, "bad_request")
	g.ann.refusedSocket("/api/v1/lobby/ws?show=best").fails(http.StatusBadRequest, "bad_request")
}

func TestAPlayersOwnSocketsAreCountedApart(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	for range socketsPerPlayer {
		ann.open("/api/v1/me/ws")
	}
	ann.refusedSocket("/api/v1/me/ws").fails(http.StatusTooManyRequests, "rate_limited")
	ann.get("/api/v1/lobby").is(http.StatusOK, `{"players":0}`)
	ann.open("/api/v1/lobby/ws").await(`{"players":1}`)
}
