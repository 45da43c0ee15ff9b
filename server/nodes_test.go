package server

import (
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/store"
)

func twoNodes(t *testing.T) (a, b *testNode) {
	t.Parallel()
	config := Config{RedisURL: redistest.Start(t).URL()}
	return startNode(t, config), startNode(t, config)
}

func TestTwoNodesShowOneGameOneLobbyAndOneCount(t *testing.T) {
	a, b := twoNodes(t)
	g := startGameOf(a.player("Ann"), a.player("Bo").via(b), "")
	second := g.ann.via(b).join(g.room)
	for _, n := range []*testNode{a, b} {
		n.anonymous().open("/api/v1/lobby/ws").await(`{"players":2,"rooms":[{"name":%q,"status":"playing"}]}`, g.room)
	}
	const move = `{"type":"move","id":"m","uci":"e2e4","ply":0}`
	g.white.exchange(move).has(`{"type":"ok"}`)
	second.exchange(move).has(`{"type":"ok"}`)
	g.plies = 1
	g.play("e7e5")
	g.black.do(`{"type":"chat","text":"hello"}`)
	g.white.await(`{"type":"chat","name":"Bo","text":"hello"}`)
	g.bo.request(http.MethodPatch, "/api/v1/me", `{"name":"Bob"}`).hasStatus(http.StatusOK)
	g.white.awaitRoom(`{"black":{"name":"Bob"}}`)

	must(t, b.stop())
	g.black.awaitClose(closeRestarting)
	g.white.awaitRoom(`{"white":{"online":true},"black":{"online":false}}`)
	g.black = g.bo.via(a).join(g.room)
	g.play("g1f3 b8c6")
}

func TestOneWinsTheRaceForASeatAcrossNodes(t *testing.T) {
	a, b := twoNodes(t)
	host, racers := a.player("Host"), []testClient{a.player("A"), b.player("B")}
	for range 10 {
		raceToSit(t, host, racers)
	}
}

func TestTwoWhoAskAtOnceOnDifferentNodesMeet(t *testing.T) {
	a, b := twoNodes(t)
	askers := []testClient{a.player("Ann"), b.player("Bo")}
	for round := range 10 {
		var met [2]doc
		var asking sync.WaitGroup
		for i, asker := range askers {
			asking.Go(func() {
				met[i] = asker.post("/api/v1/pairings", `{"clock":{"initialMs":60000,"incrementMs":%d}}`, round*1000).doc
			})
		}
		asking.Wait()
		met[0].has(`{"name":%q}`, met[1].text("name"))
		askers[0].get(roomPath(met[0].text("name"))).is(http.StatusOK, `{"status":"playing"}`)
	}
}

func TestABlockHoldsOnEveryNode(t *testing.T) {
	a, b := twoNodes(t)
	ann := a.player("Ann")
	open := []*testSocket{ann.open("/api/v1/lobby/ws"), ann.via(b).open("/api/v1/lobby/ws")}
	must(t, a.beside().Store.BlockPlayer(t.Context(), ann.id, true))
	for _, k := range open {
		k.awaitClose(closeBarred)
	}
}

func TestAnUnreachableStoreIsUnavailableUntilItIsBack(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	n := startNode(t, Config{RedisURL: redis.URL(), NoRateLimits: true})
	g := n.startGame("")
	redis.Kill()

	const move = `{"type":"move","id":"m","uci":"e2e4","ply":0}`
	var asking sync.WaitGroup
	for _, ask := range []func() testResponse{
		func() testResponse { return n.anonymous().get("/readyz") },
		func() testResponse { return n.anonymous().post("/api/v1/sessions", `{"name":"Cy"}`) },
		// Not 401, which would make a page forget who it is.
		func() testResponse { return g.ann.byCookie().get("/api/v1/me") },
	} {
		asking.Go(func() { omits(t, ask().fails(http.StatusServiceUnavailable, "unavailable"), "127.0.0.1") })
	}
	g.white.exchange(move).has(`{"type":"error","id":"m","code":"unavailable"}`)
	asking.Wait()
	n.anonymous().get("/healthz").hasStatus(http.StatusOK)
	// Black sends nothing, and can tell only by this that another node may be the better one.
	const ping = `{"type":"ping","id":"p"}`
	eventually(t, "a ping fails", func() bool { return g.black.exchange(ping).matches(`{"code":"unavailable"}`) })

	redis.Restart()
	eventually(t, "the move is taken", func() bool { return g.white.exchange(move).matches(`{"type":"ok"}`) })
	eventually(t, "the node is ready", func() bool { return n.anonymous().get("/readyz").status == http.StatusOK })
	g.black.wait("the move", func() bool { return g.black.plies == 1 })
	g.black.exchange(ping).has(`{"type":"ok"}`)
}

func TestADrainCountsAsAnOutage(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.drain()
	drained := time.Now()
	time.Sleep(store.OutageGap + time.Second) // The event is that no heartbeat comes.
	beat, err := n.beside().Store.Heartbeat(t.Context(), "the next node", store.Lasting)
	must(t, err)
	if last := len(beat.Outages) - 1; last < 0 || beat.Outages[last].To.Sub(drained) < store.OutageGap {
		t.Errorf("clocks ran on through a drain from %v; the outages are %v", drained, beat.Outages)
	}
}
