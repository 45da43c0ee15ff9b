package server

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
)

const (
	smallSwiss = `{"name":"Autumn cup","format":"swiss","rounds":2,"clock":{"initialMs":300000,"incrementMs":2000}}`
	oneRound   = `{"name":"Cup","format":"swiss","rounds":1}`
)

func TestASwissRunsFromItsCreationToItsEnd(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		ann, bo, cy := a.player("Ann"), b.player("Bo"), b.player("Cy")
		cup := a.player("Coach").organise(smallSwiss, ann, bo, cy, ann)
		calls := bo.open("/api/v1/me/ws")
		calls.await(`{"type":"tournaments","tournaments":[]}`)

		var both sync.WaitGroup
		for _, n := range []*testNode{a, b, a, b} {
			both.Go(func() {
				cup.organiser.via(n).request(http.MethodPut, cup.path+"/rounds/1", `{}`).is(http.StatusOK,
					`{"status":"playing","rounds":[{"number":1,"boards":[{"board":1,"result":null},{"board":2,"white":{"name":"Cy"},"black":null,"result":"bye"}]}]}`)
			})
		}
		both.Wait()
		board := cup.awaitBoard(1, 1, `{"why":{"meeting":"firstRound"}}`)
		calls.await(`{"type":"tournaments","tournaments":[{"id":%q,"board":{"room":%q,"result":null}}]}`, cup.id, board.text("room"))
		ann.get("/api/v1/me/games").is(http.StatusOK, `{"current":[{"id":%q}],"ended":[]}`, board.text("game"))
		cup.send(http.MethodPut, "/rounds/2", `{}`).fails(http.StatusConflict, "round_open")

		g := cup.sitAt(board)
		g.white.gets("not_allowed", `{"type":"abort"}`)
		g.play(foolsMate)
		calls.await(`{"type":"tournaments","tournaments":[{"board":{"result":"0-1"}}]}`)

		cup.send(http.MethodPost, "/players", `{"name":"=1+1"}`).is(http.StatusOK, `{"playerCount":4}`)
		cup.send(http.MethodPost, "/players", `{"name":"=1+1"}`).is(http.StatusOK, `{"playerCount":4}`)
		cup.put("/rounds/2", `{"overTheBoard":true}`).has(`{"openBoards":2,"rounds":[{},{"boards":[{"overTheBoard":true},{"overTheBoard":true}]}]}`)
		cup.put("/rounds/2/boards/1", `{"result":"1/2-1/2"}`).has(`{"status":"playing"}`)
		cup.put("/rounds/2/boards/2", `{"result":"--"}`).has(`{"status":"finished","standings":[{"points":1.5},{"points":1.5},{"points":0},{"points":0}]}`)
		cup.put("/rounds/1/boards/1", `{"result":"1-0"}`).has(`{"status":"finished","standings":[{"points":1.5},{"points":1},{"points":0.5},{"points":0}]}`)
		calls.await(`{"type":"tournaments","tournaments":[]}`)
		cup.send(http.MethodPut, "/rounds/3", `{}`).fails(http.StatusConflict, "wrong_stage")

		mentions(t, bo.get(cup.path+"/pgn").raw, `[Event "Autumn cup"]`, `[Round "1.1"]`, `[Result "1-0"]`, "Qh4#", `[Round "2.1"]`, `[Result "1/2-1/2"]`)
		mentions(t, bo.get(cup.path+"/csv").raw, "\ufeffRank,Name,Points,DE,", ",'=1+1,0,")
		mentions(t, bo.get(cup.path+"/trf").raw, "012 Autumn cup\r\n", "062 4\r\n")
		mentions(t, bo.get("/api/v1/games/"+board.text("game")+"/pgn").raw, `[Event "Autumn cup"]`, `[Round "1.1"]`)
	})
}

func TestOnlyThoseWhoMayRunATournamentDo(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann, bo, host := n.player("Ann"), n.player("Bo"), n.host("Host")
	cup := n.player("Coach").organise(smallSwiss, ann, bo)
	for _, route := range []string{
		"PATCH ", "DELETE ", "POST /finish", "PUT /rounds/1", "POST /rounds/1/preview", "PUT /rounds/1/boards/1", "POST /rounds/1/boards/1/restart",
		"DELETE /rounds/1/byes/" + ann.id, "DELETE /players/" + bo.id, "PATCH /players/" + bo.id, "PUT /apart/" + ann.id + "/" + bo.id,
	} {
		method, path, _ := strings.Cut(route, " ")
		ann.request(method, cup.path+path, `{}`).fails(http.StatusForbidden, "not_organiser")
		n.anonymous().request(method, cup.path+path, `{}`).fails(http.StatusUnauthorized, "unauthorized")
	}
	ann.post(cup.path+"/players", `{"name":"Di"}`).fails(http.StatusForbidden, "not_organiser")
	cup.send(http.MethodPost, "/players", `{"player":%q}`, host.id).fails(http.StatusForbidden, "not_host")
	cup.send(http.MethodPatch, "", `{"rated":true}`).fails(http.StatusForbidden, "not_host")
	ann.post("/api/v1/tournaments", `{"name":"x","format":"ladder","rated":true}`).fails(http.StatusForbidden, "not_host")
	host.post(cup.path+"/players", `{"players":[%q,%q]}`, host.id, uuid.NewString()).fails(http.StatusNotFound, "player_not_found")
	host.post(cup.path+"/players", `{"players":[%q,%q]}`, host.id, ann.id).is(http.StatusOK, `{"playerCount":3,"you":{"organiser":true}}`)
	ann.request(http.MethodDelete, cup.path+"/players/"+ann.id, "").is(http.StatusOK, `{"playerCount":2}`)
	cup.send(http.MethodPatch, "", `{"closed":true}`).is(http.StatusOK, `{"settings":{"closed":true,"rounds":2}}`)
	ann.post(cup.path+"/players", `{}`).fails(http.StatusForbidden, "not_allowed")
	ann.get("/api/v1/tournaments/"+uuid.NewString()).fails(http.StatusNotFound, "tournament_not_found")

	host.request(http.MethodPatch, "/api/v1/host/settings", `{"membersOnly":true}`).hasStatus(http.StatusOK)
	ann.get(cup.path).fails(http.StatusForbidden, "members_only")
	startNode(t, Config{AccessCode: "rook"}).anonymous().get(cup.path).fails(http.StatusUnauthorized, "unauthorized")
}

func TestATournamentIsUnlistedUnlessItAsks(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann, stranger := n.player("Ann"), n.player("Stranger")
	cup := n.player("Coach").organise(oneRound, ann, n.player("Bo"))
	cup.put("/rounds/1", `{}`)
	cup.awaitBoard(1, 1, `{}`)
	omits(t, stranger.get("/api/v1/lobby").raw, "Ann")
	for _, show := range []string{"mine", "listed"} {
		stranger.get("/api/v1/tournaments?show="+show).is(http.StatusOK, `{"tournaments":[]}`)
	}
	stranger.get("/api/v1/tournaments?show=all").fails(http.StatusForbidden, "not_host")
	ann.get("/api/v1/tournaments").is(http.StatusOK, `{"tournaments":[{"id":%q,"playerCount":2}]}`, cup.id)
	cup.send(http.MethodPatch, "", `{"listed":true}`).hasStatus(http.StatusOK)
	n.anonymous().get("/api/v1/tournaments?show=listed").is(http.StatusOK, `{"tournaments":[{"id":%q}]}`, cup.id)
}

func TestBadTournamentsAreRefusedAndTheirNumberIsBounded(t *testing.T) {
	t.Parallel()
	coach := startNode(t, Config{}).player("Coach")
	for body, cause := range map[string]string{
		`{"format":"ladder"}`:                                    "name",
		`{"name":"x","format":"knockout"}`:                       "format",
		`{"name":"x","format":"swiss"}`:                          "rounds",
		`{"name":"x","format":"swiss","rounds":101}`:             "rounds",
		`{"name":"x","format":"arena"}`:                          "durationMs",
		`{"name":"x","format":"ladder","clock":{"initialMs":0}}`: "initialMs",
		`{"name":"x","format":"ladder","id":"mine"}`:             "UUID",
	} {
		mentions(t, coach.post("/api/v1/tournaments", body).fails(http.StatusBadRequest, "bad_request"), cause)
	}
	again := fmt.Sprintf(`{"name":"x","format":"ladder","id":%q}`, uuid.NewString())
	first := coach.organise(again)
	for range 9 {
		coach.organise(oneRound)
	}
	coach.post("/api/v1/tournaments", again).is(http.StatusCreated, `{"id":%q}`, first.id)
	coach.post("/api/v1/tournaments", oneRound).fails(http.StatusTooManyRequests, "rate_limited")
	first.send(http.MethodPut, "/rounds/1", `{}`).fails(http.StatusConflict, "no_pairing")
	first.send(http.MethodPost, "/finish", ``).is(http.StatusOK, `{"status":"finished"}`)
	coach.organise(oneRound)
	coach.get("/api/v1/tournament-advice?players=6&timeMs=7200000&initialMs=300000&rounds=5").is(http.StatusOK,
		`{"suggestion":{"format":"roundRobin"},"fit":{"verdict":"tooMany","mostRounds":3}}`)
}

func TestARoundStartsAsItsPreviewShowedItOrNotAtAll(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	p := n.players("Ann", "Bo", "Cy", "Di", "Ed")
	cup := n.player("Coach").organise(smallSwiss, p...)
	stale := cup.send(http.MethodPost, "/rounds/1/preview", `{}`).is(http.StatusOK, `{}`).text("digest")
	cup.put("/rounds/1/byes/"+p[4].id, `{"result":"halfBye"}`)
	cup.put("/apart/"+p[0].id+"/"+p[2].id, ``)
	cup.send(http.MethodPut, "/rounds/1", `{"digest":%q}`, stale).fails(http.StatusConflict, "preview_stale")

	swaps := jsonf(`"swaps":[[%q,%q]]`, p[2].id, p[3].id)
	preview := cup.send(http.MethodPost, "/rounds/1/preview", "{"+swaps+"}").is(http.StatusOK,
		`{"boards":[{"keptApart":true,"why":{"meeting":"byOrganiser"}},{},{"white":{"name":"Ed"},"result":"halfBye"}]}`)
	started := cup.put("/rounds/1", "{"+swaps+`,"digest":%q}`, preview.text("digest"))
	for _, seat := range []string{"0.white", "0.black", "1.white", "1.black", "2.white"} {
		partOf(started, "rounds.0.boards."+seat).has(`{"id":%q}`, preview.text("boards."+seat+".id"))
	}
}

func TestAnOrganiserStepsInAtABoard(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		cup := a.player("Coach").organise(oneRound, b.players("Ann", "Bo")...)
		cup.put("/rounds/1", `{}`)
		first := cup.awaitBoard(1, 1, `{"noShowMs":300000}`)
		g := cup.sitAt(first)
		cup.send(http.MethodPatch, "/rounds/1/boards/1", `{"noShowMs":900000}`).hasStatus(http.StatusOK)
		if left := g.white.awaitRoom(`{"terms":{"noShowMs":900000,"tournament":%q}}`, cup.id).number("room.firstMoveInMs"); left < 600000 {
			t.Errorf("%d ms are left for the first move", left)
		}

		cup.send(http.MethodPatch, "/rounds/1/boards/1", `{"overTheBoard":true}`).is(http.StatusOK, `{"rounds":[{"boards":[{"overTheBoard":true,"result":null}]}]}`)
		g.white.awaitRoom(`{"game":{"result":{"reason":"unfinished"}}}`)
		for range 2 {
			cup.send(http.MethodPost, "/rounds/1/boards/1/restart", `{}`).hasStatus(http.StatusOK)
		}
		second := cup.awaitBoard(1, 1, `{"result":null}`)
		g = cup.sitAt(second)
		g.play("e2e4 e7e5")
		cup.put("/rounds/1/boards/1", `{"result":"0-1"}`).has(`{"status":"finished"}`)
		g.white.awaitRoom(`{"game":{"result":{"reason":"adjudication","winner":"black"}}}`)
		cup.players[first.text("white.id")].get("/api/v1/me/games").is(http.StatusOK, `{"current":[],"ended":[{},{}]}`)

		cup.send(http.MethodPost, "/rounds/1/boards/1/restart", `{"game":%q}`, second.text("game")).is(http.StatusOK, `{"status":"playing"}`)
		g = cup.sitAt(cup.awaitBoard(1, 1, `{"result":null}`))
		watcher := b.anonymous().open(cup.path + "/ws")
		cup.send(http.MethodDelete, "", ``).hasStatus(http.StatusNoContent)
		watcher.await(`{"type":"deleted"}`)
		g.white.awaitRoom(`{"game":{"result":{"reason":"unfinished"}}}`)
		cup.send(http.MethodGet, "", ``).fails(http.StatusNotFound, "tournament_not_found")
	})
}

func TestWhoeverDoesNotComeForfeitsAndTheNextRoundStartsByItself(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		cup := a.player("Coach").organise(`{"name":"Cup","format":"ladder","noShowMs":4000,"pauseMs":500}`, b.players("Ann", "Bo", "Cy", "Di")...)
		cup.put("/rounds/1", `{}`)
		board := cup.awaitBoard(1, 1, `{}`)
		cup.players[board.text("black.id")].join(board.text("room"))
		cup.await(`{"stuck":true,"rounds":[{"boards":[{"result":"-+"},{"result":"--"}]}]}`)
		cup.enter(cup.players[board.text("white.id")])
		cup.await(`{"round":2,"openBoards":1}`)
	})
}

func TestAnArenaPairsThoseWhoAreThereUntilItsTimeIsUp(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		ann, bo, away := a.player("Ann"), b.player("Bo"), a.player("Away")
		cup := a.player("Coach").organise(`{"name":"Arena","format":"arena","durationMs":600000}`, away, ann, bo)
		ann.open(cup.path + "/ws")
		bo.open("/api/v1/me/ws")
		cup.put("/rounds/1", `{}`)
		cup.sitAt(cup.awaitBoard(1, 1, `{}`)).play(foolsMate)
		cup.awaitBoard(1, 2, `{}`)
		cup.await(`{"away":[%q]}`, away.id)
		cup.send(http.MethodPatch, "", `{"durationMs":1000}`).hasStatus(http.StatusOK)
		cup.await(`{"status":"finished","rounds":[{"boards":[{"result":"0-1"},{"result":null,"void":true}]}],"standings":[{"points":2},{},{}]}`)
		away.get(cup.path).is(http.StatusOK, `{"you":{"boards":[]}}`)
		away.get(cup.path+"/trf").fails(http.StatusBadRequest, "bad_request")
	})
}

func TestAPlayerInATournamentGameHasNoEngine(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	host := n.host("Host")
	cup := host.organise(`{"name":"Cup","format":"roundRobin","computerLevel":1}`, host, n.player("Ann"), n.player("Bo"))
	cup.put("/rounds/1", `{}`).has(`{"openBoards":2,"players":[{},{},{},{"id":"computer","computer":true}]}`)
	first, second := cup.awaitBoard(1, 1, `{"black":{"computer":true}}`), cup.awaitBoard(1, 2, `{}`)
	for _, p := range cup.players {
		for _, route := range []string{"bestmove", "analysis", "search-tree", "attempt?move=e4", "games/" + first.text("game") + "/hint"} {
			p.get("/api/v1/"+route).fails(http.StatusForbidden, "not_allowed")
		}
		p.post("/api/v1/review", `{"moves":["e2e4"]}`).fails(http.StatusForbidden, "not_allowed")
	}
	n.player("Watcher").get("/api/v1/bestmove?depth=1").hasStatus(http.StatusOK)
	cup.sitAt(second).play(foolsMate)
	host.get("/api/v1/bestmove?depth=1").hasStatus(http.StatusOK)
}
