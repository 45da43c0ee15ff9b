package server

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/bots"
)

// makeBot returns a client with the token of a new bot of c's.
func (c testClient) makeBot(name string) testClient {
	c.node.t.Helper()
	return c.node.withToken(c.post("/api/v1/me/bots", `{"name":%q}`, name).is(http.StatusCreated, `{"name":%q}`, name))
}

func (n *testNode) withToken(made doc) testClient {
	bot := n.anonymous().with("Authorization", "Bearer "+made.text("token"))
	bot.id, bot.token = made.text("id"), made.text("token")
	return bot
}

func (c testClient) patches(path, body string) {
	c.node.t.Helper()
	c.request(http.MethodPatch, path, body).hasStatus(http.StatusOK)
}

func (n *testNode) usernameOf(c testClient) string {
	n.t.Helper()
	accounts, err := n.bots.Accounts(n.t.Context(), c.id)
	must(n.t, err)
	return accounts[c.id].Username
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestABotIsMadeListedGivenANewTokenAndRemoved(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		ann, bo := a.host("Ann"), a.player("Bo")
		robo := ann.makeBot("Robo").via(b)
		own := "/api/v1/me/bots/" + robo.id
		robo.get("/api/v1/host/settings").fails(http.StatusForbidden, "not_host")
		robo.post("/api/v1/me/bots", `{"name":"Child"}`).fails(http.StatusForbidden, "not_allowed")
		robo.post("/api/v1/host/claim", `{"code":%q}`, a.hostCode()).fails(http.StatusForbidden, "not_allowed")
		bo.post("/api/v1/me/bots", `{"name":"ROBO"}`).fails(http.StatusConflict, "name_taken")
		bo.post(own+"/token", `{}`).fails(http.StatusNotFound, "bot_not_found")
		bo.get(own+"/mishaps").fails(http.StatusNotFound, "bot_not_found")
		bo.request(http.MethodDelete, own, "").fails(http.StatusNotFound, "bot_not_found")

		bo.get("/api/v1/bots").is(http.StatusOK, `{"bots":[]}`)
		socket := robo.open("/api/v1/me/ws")
		eventually(t, "the bot to be listed", func() bool {
			return bo.get("/api/v1/bots").is(http.StatusOK, `{}`).matches(`{"bots":[{"name":"Robo","bot":true}]}`)
		})
		renewed := a.withToken(ann.post(own+"/token", `{}`).is(http.StatusCreated, `{}`))
		socket.awaitClose(4401)
		robo.get("/api/v1/me").hasStatus(http.StatusUnauthorized)
		renewed.get("/api/v1/me").is(http.StatusOK, `{"player":{"id":%q}}`, robo.id)

		ann.request(http.MethodDelete, own, "").hasStatus(http.StatusNoContent)
		renewed.get("/api/v1/me").hasStatus(http.StatusUnauthorized)
		bo.makeBot("robo")
		for i := range 4 {
			bo.makeBot(fmt.Sprint("Bot ", i))
		}
		bo.post("/api/v1/me/bots", `{"name":"Sixth"}`).fails(http.StatusConflict, "too_many_bots")
		ann.makeBot("Sixth")
	})
}

func TestABotStopsWithItsOwnerAndAtTheHostsSwitches(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		host, ann := a.host("Coach"), a.player("Ann")
		robo, coachs := ann.makeBot("Robo").via(b), host.makeBot("Deep").via(b)
		owner := "/api/v1/host/players/" + ann.id
		host.get("/api/v1/host/players/"+robo.id).is(http.StatusOK, `{"bot":true,"owner":{"id":%q,"name":"Ann"}}`, ann.id)

		socket := robo.open("/api/v1/me/ws")
		host.patches(owner, `{"blocked":true}`)
		robo.get("/api/v1/me").fails(http.StatusForbidden, "blocked")
		socket.awaitClose(4403)
		host.patches(owner, `{"blocked":false,"muted":true}`)
		robo.get("/api/v1/me").hasStatus(http.StatusOK)
		if rule, err := b.club.ChatRule(t.Context(), robo.id); err != nil || !rule.Muted {
			t.Errorf("a muted owner's bot has the rule %+v (%v)", rule, err)
		}

		host.patches("/api/v1/host/settings", `{"membersOnly":true}`)
		robo.get("/api/v1/bots").fails(http.StatusForbidden, "members_only")
		coachs.get("/api/v1/bots").hasStatus(http.StatusOK)

		socket = coachs.open("/api/v1/me/ws")
		host.patches("/api/v1/host/settings", `{"membersOnly":false,"noBots":true}`)
		socket.awaitClose(4403)
		coachs.get("/api/v1/me").fails(http.StatusForbidden, "not_allowed")
		ann.post("/api/v1/me/bots", `{"name":"Next"}`).fails(http.StatusForbidden, "not_allowed")
		host.patches("/api/v1/host/settings", `{"noBots":false}`)

		host.request(http.MethodDelete, owner, "").hasStatus(http.StatusNoContent)
		robo.get("/api/v1/me").hasStatus(http.StatusUnauthorized)
		host.makeBot("Robo")
	})
}

func TestUsernamesStayApartThroughRacesAndRenames(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		rivals := a.players("Straße", "STRASSE", "straße", "Strasse")
		refusals := make([]error, len(rivals))
		var racing sync.WaitGroup
		for i, rival := range rivals {
			racing.Go(func() { refusals[i] = []*testNode{a, b}[i%2].bots.Upgrade(t.Context(), rival.id) })
		}
		racing.Wait()
		var upgraded []testClient
		for i, err := range refusals {
			if err == nil {
				upgraded = append(upgraded, rivals[i])
			} else {
				wantError(t, "a rival's upgrade", err, bots.ErrTaken)
			}
		}
		if len(upgraded) != 1 {
			t.Fatalf("%d were upgraded to one username", len(upgraded))
		}
		upgraded[0].patches("/api/v1/me", `{"name":"Another"}`)
		cyrillic := a.player("Pupil").makeBot("Робот")

		safe := regexp.MustCompile(`^[\w~ß-]+$`)
		for _, c := range append(rivals, cyrillic, a.player("Робот"), a.player("a/b?c")) {
			username := a.usernameOf(c)
			found, err := b.bots.FindUsername(t.Context(), bots.Asker{}, strings.ToUpper(username))
			if err != nil || found.ID != c.id || !safe.MatchString(username) {
				t.Errorf("%q finds %+v (%v)", username, found, err)
			}
		}
		for name, id := range map[string]string{"strasse": upgraded[0].id, "рОБОТ": cyrillic.id} {
			if found, err := b.bots.Find(t.Context(), bots.Asker{}, name); found.ID != id {
				t.Errorf("%q finds %+v (%v)", name, found, err)
			}
		}
		impostor := a.player(a.usernameOf(a.player("Ann")))
		wantError(t, "taking a person's username", a.bots.Upgrade(t.Context(), impostor.id), bots.ErrBadName)
		wantError(t, "upgrading a host", a.bots.Upgrade(t.Context(), a.host("Coach").id), bots.ErrCannotUpgrade)
	})
}

func TestAnOwnerEntersABotAndIsToldWhyItLost(t *testing.T) {
	n := startNode(t, Config{DataDir: t.TempDir()})
	ann, bo := n.player("Ann"), n.player("Bo")
	robo := ann.makeBot("Robo")
	cup := bo.organise(`{"name":"League","format":"roundRobin","noShowMs":1000}`, bo)
	bo.post(cup.path+"/players", `{"player":%q}`, robo.id).fails(http.StatusForbidden, "not_host")
	ann.post(cup.path+"/players", `{"players":[%q,%q]}`, robo.id, bo.id).fails(http.StatusForbidden, "not_host")
	ann.post(cup.path+"/players", `{"player":%q}`, robo.id).is(http.StatusOK, `{"players":[{},{"name":"Robo","bot":true}]}`)
	ann.request(http.MethodDelete, cup.path+"/players/"+robo.id, "").is(http.StatusOK, `{"players":[{"name":"Bo"}]}`)
	ann.post(cup.path+"/players", `{"player":%q}`, robo.id).hasStatus(http.StatusOK)
	cup.put("/rounds/1", `{}`)
	var game string
	eventually(t, "neither to come", func() bool {
		board := partOf(bo.get(cup.path).is(http.StatusOK, `{}`), "rounds.0.boards.0")
		if board.matches(`{"result":"--"}`) {
			game = board.text("game")
		}
		return game != ""
	})

	mishaps := "/api/v1/me/bots/" + robo.id + "/mishaps"
	ann.get(mishaps).is(http.StatusOK, `{"mishaps":[{"kind":"neverMoved","lost":true}]}`)
	for range 3 {
		must(t, n.bots.NoteFault(t.Context(), robo.id, bots.Fault{Kind: bots.IllegalMove, Game: game, FEN: chess.StartFEN, Move: "e2e5"}))
	}
	ann.get(mishaps).is(http.StatusOK, `{"mishaps":[{"kind":"illegalMove","move":"e2e5","color":"white","fen":%q,"lost":true}]}`, chess.StartFEN)
	ended, err := n.rooms.Game(t.Context(), game)
	must(t, err)
	mentions(t, string(ended.PGN()), `Title "BOT"]`)
}
