package server

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
)

const closeSignedOut = 4401

// testBrowser keeps cookies, and says whom it shows as the page does.
type testBrowser struct {
	node    *testNode
	cookies map[string]*http.Cookie
	shown   string
}

func (n *testNode) browser() *testBrowser {
	return &testBrowser{n, map[string]*http.Cookie{}, "nobody"}
}

// tab is a client with the cookies as they are now.
func (b *testBrowser) tab(shown string) testClient {
	var pairs []string
	for name, cookie := range b.cookies {
		pairs = append(pairs, name+"="+cookie.Value)
	}
	return b.node.anonymous().with("Cookie", strings.Join(pairs, "; ")).with("Chessroom-Player", shown)
}

func (b *testBrowser) ask(method, route, body string, args ...any) testResponse {
	r := b.tab(b.shown).request(method, "/api/v1/"+route, jsonf(body, args...))
	for _, cookie := range (&http.Response{Header: r.header}).Cookies() {
		if b.cookies[cookie.Name] = cookie; cookie.MaxAge < 0 {
			delete(b.cookies, cookie.Name)
		}
	}
	return r
}

// signIn returns the new session as a program would hold it.
func (b *testBrowser) signIn(body string, args ...any) testClient {
	b.node.t.Helper()
	r := b.ask(http.MethodPost, "sessions", body, args...).hasStatus(http.StatusCreated)
	c := b.node.anonymous().with("Authorization", "Bearer "+r.text("token"))
	c.id, c.token, b.shown = r.text("player.id"), r.text("token"), r.text("player.id")
	return c
}

func (b *testBrowser) signOut() {
	b.node.t.Helper()
	b.ask(http.MethodPost, "me/sign-out", "").hasStatus(http.StatusNoContent)
	b.shown = "nobody"
}

func (c testClient) isSignedOut() {
	c.node.t.Helper()
	c.get("/api/v1/me").fails(http.StatusUnauthorized, "unauthorized")
}

func TestSigningOutEndsOneToken(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		tablet := n.host("Ann")
		phone := tablet.otherDevice()
		gone, kept := tablet.byCookie().open("/api/v1/me/ws"), phone.open("/api/v1/me/ws")
		s := tablet.stream(http.MethodGet, ask("analysis"), "")
		code := tablet.post("/api/v1/me/transfer", "").text("code")

		if tablet.byCookie().post("/api/v1/me/sign-out", "").hasStatus(http.StatusNoContent).cookie().MaxAge >= 0 {
			t.Error("the cookie stays")
		}
		gone.awaitClose(closeSignedOut)
		s.after("lines").has(`{"type":"error","error":{"code":"unauthorized"}}`)
		tablet.isSignedOut()
		n.anonymous().post("/api/v1/sessions", `{"transfer":%q}`, code).fails(http.StatusNotFound, "transfer_not_found")
		kept.do(`{"type":"ping"}`)
		tablet.post("/api/v1/me/sign-out", "").hasStatus(http.StatusNoContent)
	})
}

func TestSigningOutReachesTheOtherNode(t *testing.T) {
	a, b := twoNodes(t)
	g := startGameOf(a.player("Ann").via(b), a.player("Bo"), "")
	g.ann.via(a).post("/api/v1/me/sign-out", "").hasStatus(http.StatusNoContent)
	g.white.awaitClose(closeSignedOut)
	g.ann.isSignedOut()
	g.black.awaitRoom(`{"white":{"online":false}}`)
}

func TestATabThatIsBehindActsForNobody(t *testing.T) {
	t.Parallel()
	b := startNode(t, Config{}).browser()
	ann := b.signIn(`{"name":"Ann"}`)
	b.tab("nobody").post("/api/v1/sessions", `{"name":"Second tab"}`).fails(http.StatusConflict, "player_changed")
	bo := b.signIn(`{"name":"Bo"}`)
	ann.isSignedOut()
	for _, shown := range []string{ann.id, "nobody"} {
		for _, route := range []string{"rooms", "me/sign-out", "people"} {
			b.tab(shown).post("/api/v1/"+route, "{}").fails(http.StatusConflict, "player_changed")
		}
		b.tab("").refusedSocket("/api/v1/lobby/ws?as="+shown).fails(http.StatusConflict, "player_changed")
	}
	b.tab(ann.id).get("/api/v1/me/games").fails(http.StatusConflict, "player_changed")

	b.tab("").post("/api/v1/sessions", `{"name":"A program with a cookie jar"}`).hasStatus(http.StatusCreated)
	bo.get("/api/v1/me").hasStatus(http.StatusOK)
}

func TestABrowserRemembersOnlyThoseWhoAsk(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		b := n.browser()
		ann := b.signIn(`{"name":"Ann"}`)
		for range 2 {
			b.ask(http.MethodPost, "people", "").is(http.StatusOK, `{"people":[{"id":%q,"name":"Ann"}]}`, ann.id)
		}
		keys := b.cookies["chessroom_people"]
		if !keys.HttpOnly {
			t.Error("scripts can read the keys")
		}
		n.anonymous().with("Authorization", "Bearer "+keys.Value).isSignedOut()

		bo := b.signIn(`{"name":"Bo"}`)
		b.signOut()
		b.ask(http.MethodPost, "sessions", `{"remembered":%q}`, bo.id).fails(http.StatusNotFound, "not_remembered")
		b.signIn(`{"remembered":%q}`, ann.id).get("/api/v1/me").is(http.StatusOK, `{"player":{"id":%q}}`, ann.id)
		ann.isSignedOut()

		b.ask(http.MethodDelete, "people/"+ann.id, "").is(http.StatusOK, `{"people":[]}`)
		b.cookies[keys.Name] = keys
		b.ask(http.MethodGet, "people", "").is(http.StatusOK, `{"people":[]}`)

		for range 8 {
			b.signIn(`{"name":"Sam"}`)
			b.ask(http.MethodPost, "people", "").hasStatus(http.StatusOK)
		}
		last := b.shown
		b.signIn(`{"name":"Ninth"}`)
		mentions(t, b.ask(http.MethodPost, "people", "").fails(http.StatusForbidden, "not_allowed"), "8")
		must(t, n.beside().Players.RevokeAll(t.Context(), last, ""))
		b.ask(http.MethodPost, "sessions", `{"remembered":%q}`, last).fails(http.StatusNotFound, "not_remembered")
	})
}

func TestAHostIsNeverOneTapAway(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	coach, b := n.host("Coach"), n.browser()
	coach.post("/api/v1/people", "").fails(http.StatusForbidden, "not_allowed")
	ann := b.signIn(`{"name":"Ann"}`)
	b.ask(http.MethodPost, "people", "").hasStatus(http.StatusOK)
	b.signOut()
	coach.request(http.MethodPut, "/api/v1/host/hosts/"+ann.id, "").hasStatus(http.StatusNoContent)
	b.ask(http.MethodPost, "sessions", `{"remembered":%q}`, ann.id).fails(http.StatusNotFound, "not_remembered")
	b.ask(http.MethodGet, "people", "").is(http.StatusOK, `{"people":[]}`)
}

func TestATokenEndsOnTimeAndALimitedOneMakesNoOther(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	id, directory := n.host("Ann").id, n.beside().Players
	issue := func(terms players.Terms) testClient {
		grant, err := directory.Issue(t.Context(), id, terms)
		must(t, err)
		return n.anonymous().with("Authorization", "Bearer "+grant.Token)
	}
	limited := issue(players.Terms{Limited: true})
	limited.post("/api/v1/me/transfer", "").fails(http.StatusForbidden, "not_allowed")
	limited.get("/api/v1/host/members").fails(http.StatusForbidden, "not_host")

	brief := issue(players.Terms{Ends: time.Now().Add(3 * time.Second)})
	k, code := brief.open("/api/v1/me/ws"), brief.post("/api/v1/me/transfer", "").text("code")
	k.awaitClose(closeSignedOut)
	brief.isSignedOut()
	n.anonymous().post("/api/v1/sessions", `{"transfer":%q}`, code).fails(http.StatusNotFound, "transfer_not_found")
}

func TestTheOldestTokenMakesWay(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.NoRateLimits = true
		first := startNode(t, config).player("Ann")
		k := first.open("/api/v1/me/ws")
		var last testClient
		for range store.MaxTokens {
			last = first.otherDevice()
		}
		k.awaitClose(closeSignedOut)
		first.isSignedOut()
		last.get("/api/v1/me").hasStatus(http.StatusOK)
	})
}

func TestATransferCodeCanBeTypedButNotGuessed(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	code := ann.post("/api/v1/me/transfer", "").text("code")
	n.browser().signIn(`{"transfer":%q}`, " "+strings.ToLower(code[:3])+" - "+code[3:]+"\n")

	guesser := n.anonymous()
	eventually(t, "guessing is stopped", func() bool {
		return guesser.post("/api/v1/sessions", `{"transfer":"AAAAAAAAAA"}`).status == http.StatusTooManyRequests
	})
	n.player("Bo")
}

func TestACookieFromBeforeTheBasePathGoesToo(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{BasePath: "/chess"})
	newer, older := n.player("Ann"), n.player("Bo")
	removedPaths := func(method, route string, tokens ...string) (paths string) {
		cookies := "chessroom_session=" + strings.Join(tokens, "; chessroom_session=")
		r := n.anonymous().with("Cookie", cookies).request(method, route, "").hasStatus(http.StatusNoContent)
		for _, cookie := range (&http.Response{Header: r.header}).Cookies() {
			paths += cookie.Path + " "
		}
		return paths
	}
	for _, c := range []struct{ method, route, atRoot, want string }{
		{http.MethodDelete, "/api/v1/me", "ANOTHERSERVERS", "/chess "},
		{http.MethodDelete, "/api/v1/me", older.token, "/chess / "},
		{http.MethodPost, "/api/v1/me/sign-out", older.token, "/chess / "},
	} {
		if got := removedPaths(c.method, c.route, newer.token, c.atRoot); got != c.want {
			t.Errorf("%s %s removed the cookies of %q, want %q", c.method, c.route, got, c.want)
		}
	}
	newer.isSignedOut()
	older.isSignedOut()

	outside := *n
	outside.url = "http://" + n.addr
	moved := outside.anonymous().with("Accept", "text/html").get("/room/a%2Fb?x=1").hasStatus(http.StatusFound)
	if to := moved.header.Get("Location"); to != "/chess/room/a%2Fb?x=1" {
		t.Errorf("the old address leads to %q", to)
	}
}

func TestTheOpponentOfABarredPlayerNeedNotWait(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		s, ctx := n.beside().Store, t.Context()
		blocked, erased := n.startGame(""), n.startGame("")
		blocked.play("e2e4 e7e5")
		blocked.white.gets("too_early", `{"type":"claim","kind":"win"}`)
		must(t, s.BlockPlayer(ctx, blocked.bo.id, true))
		must(t, s.ErasePlayer(ctx, erased.bo.id))
		for _, g := range []*testGame{blocked, erased} {
			g.white.awaitRoom(`{"black":{"removed":true,"claimableInMs":0}}`)
			g.white.do(`{"type":"claim","kind":"win"}`)
			g.white.awaitRoom(`{"game":{"result":{"winner":"white"}}}`)
		}
		blocked.bo.post("/api/v1/me/sign-out", "").hasStatus(http.StatusNoContent)
		blocked.bo.isSignedOut()
	})
}

func TestAChangeToAPlayerReachesOtherNodesPages(t *testing.T) {
	a, b := twoNodes(t)
	g := a.startGame("")
	own, page := g.bo.via(b).open("/api/v1/me/ws"), b.anonymous().open("/api/v1/games/"+g.id+"/ws")
	// The first is for a change that came just before the socket.
	own.await(`{"type":"changed"}`)
	page.await(`{"type":"changed"}`)
	g.bo.request(http.MethodPatch, "/api/v1/me", `{"name":"Bob"}`).hasStatus(http.StatusOK)
	own.await(`{"type":"changed"}`)
	page.await(`{"type":"changed"}`)
	b.anonymous().get("/api/v1/games/"+g.id).is(http.StatusOK, `{"black":{"name":"Bob"}}`)
}

func TestABlockedPlayersInvitationLeavesTheLobby(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	ann.join(ann.create(`{"name":"Rude","pairing":false}`).text("name"))
	lobby := n.anonymous().open("/api/v1/lobby/ws?show=live")
	lobby.await(`{"rooms":[{"name":"Rude"}]}`)
	must(t, n.beside().Store.BlockPlayer(t.Context(), ann.id, true))
	lobby.await(`{"rooms":[]}`)
	n.anonymous().get("/api/v1/lobby?show=live").is(http.StatusOK, `{"rooms":[]}`)
}
