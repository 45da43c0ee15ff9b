package server

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

func TestSettingsReachEveryOpenPage(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		pages := []*testSocket{b.anonymous().open("/api/v1/config/ws"), b.player("Ann").open("/api/v1/me/ws")}
		tells := func(club string) {
			t.Helper()
			for _, page := range pages {
				page.await(`{"type":"club","club":%s}`, club)
			}
			b.anonymous().get("/api/v1/config").is(http.StatusOK, `{"club":%s}`, club)
		}
		tells(`{"membersOnly":false,"chat":"free","engineHelp":true,"hosted":false,"address":""}`)
		host := a.host("Coach")
		tells(`{"hosted":true}`)
		host.sets(`{"membersOnly":true,"chat":"off"}`)
		host.patch(hostAPI+"/settings", `{"engineHelp":false,"address":" HTTP://Chess.Example:80/club"}`).hasStatus(http.StatusOK)
		const all = `{"membersOnly":true,"chat":"off","engineHelp":false,"address":"http://chess.example/club/"}`
		tells(all)

		for _, bad := range []string{
			`{"membersOnly":false,"chat":"loud"}`, `{"chat":""}`, `{"engineHelp":"no"}`,
			`{"address":"ftp://chess.example"}`, `{"address":"http://localhost:8080"}`,
		} {
			host.patch(hostAPI+"/settings", bad).fails(http.StatusBadRequest, "bad_request")
		}
		host.patch(hostAPI+"/settings", `{}`).is(http.StatusOK, all)
	})
}

func TestAStricterFlagWins(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoChat: true, PublicURL: "https://chess.example"})
	n.host("Coach").patch(hostAPI+"/settings", `{"chat":"free","address":"http://other.example"}`).
		is(http.StatusOK, `{"chat":"off","address":"","locked":["chat","address"]}`)
	n.startGame("").white.gets("not_allowed", `{"type":"chat","phrase":"hello"}`)
}

func TestDamagedSettingsCloseTheClubUntilAHostMendsThem(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	damaged := store.Doc{Kind: "settings", ID: "club", Head: store.Head{Seq: 1, ID: "x"}, Data: []byte(`[]`)}
	must(t, n.backend.Store.PutDoc(t.Context(), damaged, store.Head{}))
	n.anonymous().get("/api/v1/lobby").fails(http.StatusForbidden, "members_only")
	n.host("Coach").sets(`{"membersOnly":false}`)
	n.anonymous().get("/api/v1/lobby").hasStatus(http.StatusOK)
}

func TestChatIsFreePhrasesOrOff(t *testing.T) {
	onTwoNodes(t, "", func(_ *testing.T, a, b *testNode) {
		host, g := a.host("Coach"), startGameOf(b.player("Ann"), a.player("Bo"), "")
		host.sets(`{"chat":"phrases"}`)
		g.white.gets("not_allowed", `{"type":"chat","text":"Good luck!"}`)
		g.white.gets("bad_request", `{"type":"chat","phrase":"rude"}`)
		g.white.do(`{"type":"chat","phrase":"goodLuck","text":"smuggled"}`)
		g.black.await(`{"type":"chat","phrase":"goodLuck","text":"Good luck!"}`)
		host.sets(`{"chat":"off"}`)
		g.white.gets("not_allowed", `{"type":"chat","phrase":"goodLuck"}`)
		b.anonymous().get("/api/v1/config").is(http.StatusOK, `{"chat":false}`)
		host.sets(`{"chat":"free"}`)
		g.white.do(`{"type":"chat","text":"hello"}`)
	})
}

func TestMembersOnlyLetsGuestsFinishTheirGames(t *testing.T) {
	onTwoNodes(t, "", func(_ *testing.T, a, b *testNode) {
		host := a.host("Coach")
		member, idle, g := host.enrols("Cy").via(b), b.player("Dee"), b.startGame("")
		other := member.create(`{}`).text("name")
		watchers := []*testSocket{b.anonymous().join(g.room), idle.join(g.room), idle.open("/api/v1/lobby/ws")}
		staying, wandering := member.join(g.room), g.ann.join(other)

		transfer := func(c testClient) testResponse {
			code := c.post("/api/v1/me/transfer", "").is(http.StatusCreated, `{}`).text("code")
			return b.anonymous().post("/api/v1/sessions", `{"transfer":%q}`, code)
		}

		host.sets(`{"membersOnly":true}`)
		transfer(member).hasStatus(http.StatusCreated)
		transfer(idle).fails(http.StatusForbidden, "members_only")
		b.anonymous().post("/api/v1/sessions", `{"name":"Eve"}`).fails(http.StatusForbidden, "members_only")
		for _, path := range []string{"/api/v1/lobby", roomPath(g.room)} {
			b.anonymous().get(path).fails(http.StatusForbidden, "members_only")
			idle.get(path).fails(http.StatusForbidden, "members_only")
			idle.refusedSocket(path+"/ws").fails(http.StatusForbidden, "members_only")
			member.get(path).hasStatus(http.StatusOK)
		}
		for _, k := range watchers {
			k.awaitClose(int(web.CloseMembersOnly))
		}

		g.ann.post("/api/v1/rooms", `{}`).fails(http.StatusForbidden, "members_only")
		wandering.gets("members_only", `{"type":"sit"}`)
		g.black = g.bo.join(g.room)
		g.black.do(`{"type":"chat","text":"still here"}`)
		g.play("f2f3 e7e5 g2g4 d8h4")
		g.ann.get(roomPath(g.room)).fails(http.StatusForbidden, "members_only")
		g.white.awaitClose(int(web.CloseMembersOnly))
		staying.do(`{"type":"ping"}`)

		idle.post(hostAPI+"/claim", `{"code":%q}`, a.hostCode()).hasStatus(http.StatusOK)
		idle.get("/api/v1/lobby").hasStatus(http.StatusOK)
	})
}

func TestMembersOnlySendsOutAHostWhoIsRemoved(t *testing.T) {
	onTwoNodes(t, "", func(_ *testing.T, a, b *testNode) {
		coach, helper := a.host("Coach"), b.host("Helper")
		room := coach.create(`{}`).text("name")
		coach.sets(`{"membersOnly":true}`)
		staying, leaving := coach.join(room), helper.join(room)
		coach.request(http.MethodDelete, hostAPI+"/hosts/"+helper.id, "").hasStatus(http.StatusNoContent)
		leaving.awaitClose(int(web.CloseMembersOnly))
		staying.do(`{"type":"chat","text":"still here"}`)
	})
}

func TestMembersOnlyRefusesARememberedGuest(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	coach, b := n.host("Coach"), n.browser()
	ann := b.signIn(`{"name":"Ann"}`)
	b.ask(http.MethodPost, "people", "").hasStatus(http.StatusOK)
	b.signOut()
	coach.sets(`{"membersOnly":true}`)
	b.ask(http.MethodPost, "sessions", `{"remembered":%q}`, ann.id).fails(http.StatusForbidden, "members_only")
	coach.request(http.MethodPut, membersPath+"/"+ann.id, "").hasStatus(http.StatusCreated)
	b.signIn(`{"remembered":%q}`, ann.id)
}

func TestEngineHelpOffRefusesEverySearchToAllButHosts(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		host, ann := a.host("Coach"), b.player("Ann")
		room := ann.create(`{"computer":{"level":1},"color":"white"}`)
		game := "/api/v1/games/" + room.text("game.id")

		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, b.url+"/api/v1/analysis", nil)
		must(t, err)
		running, err := b.web.Do(request)
		must(t, err)
		defer running.Body.Close()
		host.sets(`{"engineHelp":false}`)
		lines, err := io.ReadAll(running.Body)
		must(t, err)
		mentions(t, string(lines), `"key":"club.engineOff"`)
		omits(t, string(lines), `"done"`)

		grid := "/chess/00000000000rnbqkbnr00pppppppp00" + strings.Repeat("--------00", 4) + "PPPPPPPP00RNBQKBNR" + strings.Repeat("0", 22)
		for _, path := range []string{
			"/api/v1/analysis", "/api/v1/bestmove", "/api/v1/search-tree", "/api/v1/attempt?move=e4", game + "/hint",
			grid + "?withBestMove=true",
		} {
			mentions(t, ann.get(path).fails(http.StatusForbidden, "not_allowed"), "turned off")
		}
		ann.post("/api/v1/review", `{"moves":["e2e4"]}`).fails(http.StatusForbidden, "not_allowed")
		ann.post(game+"/review", ``).fails(http.StatusForbidden, "not_allowed")
		for _, path := range []string{"/api/v1/position", grid} {
			ann.get(path).hasStatus(http.StatusOK)
		}
		host.via(b).get("/api/v1/bestmove").hasStatus(http.StatusOK)

		board := ann.join(room.text("name"))
		board.do(`{"type":"move","uci":"e2e4","ply":0}`)
		eventually(t, "the computer's answer", func() bool {
			return ann.get(game).is(http.StatusOK, `{}`).matches(`{"plies":2}`)
		})
	})
}
