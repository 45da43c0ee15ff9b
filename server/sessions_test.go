package server

import (
	"net/http"
	"strings"
	"testing"
)

func (r testResponse) cookie() *http.Cookie {
	r.t.Helper()
	cookie, err := http.ParseSetCookie(r.header.Get("Set-Cookie"))
	must(r.t, err)
	return cookie
}

func TestASessionLastsAYearFromTheLastVisit(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.anonymous().get("/api/v1/me").is(http.StatusOK, `{"player":null}`)
	created := n.anonymous().post("/api/v1/sessions", `{"name":" Ann "}`)
	created.is(http.StatusCreated, `{"player":{"name":"Ann"}}`)

	browser := n.anonymous().with("Cookie", cookieName+"="+created.cookie().Value).with("Authorization", "Basic YTpi")
	visit := browser.get("/api/v1/me")
	visit.is(http.StatusOK, `{"player":{"id":%q,"name":"Ann"}}`, created.text("player.id"))
	for _, c := range []*http.Cookie{created.cookie(), visit.cookie()} {
		if c.Value != created.text("token") || c.MaxAge != 365*24*3600 || c.Path != "/" ||
			!c.HttpOnly || c.Secure || c.SameSite != http.SameSiteLaxMode {
			t.Errorf("cookie %v", c)
		}
	}

	browser.request(http.MethodPatch, "/api/v1/me", `{"name":"Anne"}`).is(http.StatusOK, `{"player":{"name":"Anne"}}`)
	browser.request(http.MethodPatch, "/api/v1/me", `{"name":""}`).fails(http.StatusBadRequest, "bad_request")
	browser.get("/api/v1/me").is(http.StatusOK, `{"player":{"name":"Anne"}}`)
	if c := browser.request(http.MethodDelete, "/api/v1/me", "").hasStatus(http.StatusNoContent).cookie(); c.MaxAge >= 0 {
		t.Errorf("the cookie was not removed: %v", c)
	}
}

func TestAWrongTokenIsRefusedButAStaleCookieWatches(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	room := ann.create(`{}`).text("name")
	for _, token := range []string{"made-up", ann.id, " "} {
		wrong := n.anonymous().with("Authorization", "Bearer "+token)
		wrong.get(roomPath(room)).fails(http.StatusUnauthorized, "unauthorized")
		wrong.refusedSocket(roomPath(room)+"/ws").fails(http.StatusUnauthorized, "unauthorized")
	}
	stale := n.anonymous().with("Cookie", cookieName+"=made-up")
	stale.get("/api/v1/me").is(http.StatusOK, `{"player":null}`)
	stale.join(room).gets("unauthorized", `{"type":"sit"}`)
	stale.post("/api/v1/sessions", `{"name":"Bo"}`).hasStatus(http.StatusCreated)
}

func TestABadPlayerNameIsRefused(t *testing.T) {
	t.Parallel()
	stranger := startNode(t, Config{}).anonymous()
	for _, body := range []string{
		``, `{}`, `{"name":"."}`, `{"name":"a\nb"}`, `{"name":"\ud800"}`, "{\"name\":\"\xff\"}",
		`{"name":"` + strings.Repeat("x", 33) + `"}`,
	} {
		stranger.post("/api/v1/sessions", body).fails(http.StatusBadRequest, "bad_request")
	}
}

func TestATransferLinkWorksOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.AccessCode = "rook"
		n := startNode(t, config)
		g := n.startGame("")
		code := g.ann.post("/api/v1/me/transfer", "").is(http.StatusCreated, `{"expiresInMs":600000}`).text("code")
		phone := n.anonymous()
		phone.token = phone.post("/api/v1/sessions", `{"transfer":%q}`, code).
			is(http.StatusCreated, `{"player":{"id":%q,"name":"Ann"}}`, g.ann.id).text("token")
		phone.post("/api/v1/sessions", `{"transfer":%q}`, code).fails(http.StatusNotFound, "transfer_not_found")

		phone.byCookie().join(g.room).do(`{"type":"move","uci":"e2e4","ply":0}`)
		g.state().has(`{"game":{"plies":1}}`) // The first device still works.
	})
}

func TestAnAccessCodeKeepsStrangersOut(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{AccessCode: "rook and pawn"})
	g := n.startGame("")
	stranger := n.anonymous()
	for _, body := range []string{`{"name":"Cy"}`, `{"name":"Cy","accessCode":"rook"}`} {
		stranger.post("/api/v1/sessions", body).fails(http.StatusUnauthorized, "unauthorized")
	}
	g.ann.get("/api/v1/me").is(http.StatusOK, `{"accessCode":"rook and pawn"}`)

	// Every route is closed unless it is named here, so a new one cannot be left open by mistake.
	open := map[string]bool{
		"GET /api/v1/config": true, "GET /api/v1/me": true, "DELETE /api/v1/me": true,
		// These touch only what the browser's own cookies hold, and the gate needs them.
		"POST /api/v1/me/sign-out": true, "GET /api/v1/people": true, "DELETE /api/v1/people/:id": true,
		"POST /api/v1/door": true, // Its own code stands in for the access code.
	}
	closed := 0
	for _, route := range n.router.Routes() {
		if !strings.HasPrefix(route.Path, "/api/") && !strings.HasPrefix(route.Path, "/chess/") && !strings.HasPrefix(route.Path, "/game/export/") {
			continue
		}
		path := strings.NewReplacer(":name", g.room, ":id", g.id).Replace(route.Path)
		response := stranger.request(route.Method, path, "")
		if omits(t, response.raw, "rook and pawn"); !open[route.Method+" "+route.Path] {
			if strings.HasPrefix(path, "/api/v1/") || strings.HasPrefix(path, "/chess/") {
				response.fails(http.StatusUnauthorized, "unauthorized")
			} else { // lichess's routes have lichess's errors
				response.is(http.StatusUnauthorized, `{"code":"unauthorized"}`)
			}
			closed++
		}
	}
	if closed < 12 {
		t.Errorf("only %d routes were checked", closed)
	}
	stranger.refusedSocket(roomPath(g.room)+"/ws").fails(http.StatusUnauthorized, "unauthorized")
	stranger.get("/api/v1/config").is(http.StatusOK, `{"accessCode":true}`)
	for _, path := range []string{"/", "/room/" + g.room, "/healthz", "/readyz"} {
		stranger.get(path).hasStatus(http.StatusOK)
	}
}

func TestBlockingAndErasingTakeEffectAtOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		host := n.beside().Store
		g := startGameOf(n.player("Annabel"), n.player("Bo"), "")
		g.white.do(`{"type":"chat","text":"my secret"}`)

		must(t, host.BlockPlayer(t.Context(), g.ann.id, true))
		g.white.awaitClose(closeBarred)
		g.ann.post("/api/v1/rooms", `{}`).fails(http.StatusForbidden, "blocked")
		g.ann.byCookie().refusedSocket(roomPath(g.room)+"/ws").fails(http.StatusForbidden, "blocked")
		g.black.do(`{"type":"ping"}`)

		must(t, host.BlockPlayer(t.Context(), g.ann.id, false))
		g.white = g.ann.join(g.room)
		g.play(foolsMate)

		must(t, host.ErasePlayer(t.Context(), g.ann.id))
		g.white.awaitClose(closeBarred)
		g.ann.get("/api/v1/me").fails(http.StatusUnauthorized, "unauthorized")
		g.black.awaitRoom(`{"game":{"white":{"name":"Former player"}}}`)
		for _, path := range []string{roomPath(g.room), "/api/v1/games/" + g.id, "/api/v1/games/" + g.id + "/pgn", "/api/v1/me/games"} {
			omits(t, g.bo.get(path).hasStatus(http.StatusOK).raw, "Annabel")
		}
		eventually(t, "the lobby forgets the name", func() bool { return !strings.Contains(g.bo.get("/api/v1/lobby").raw, "Annabel") })
		late := g.bo.join(g.room)
		late.do(`{"type":"ping"}`)
		if late.count(`{"type":"chat"}`) > 0 {
			t.Error("an erased player's chat is still there")
		}
	})
}

func TestSecretsAppearInNoLogOrMetric(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{AccessCode: "open-sesame"})
	g := n.startGame(`,"private":true`)
	g.play(foolsMate)
	code := g.ann.byCookie().post("/api/v1/me/transfer", "").text("code")
	n.anonymous().post("/api/v1/sessions", `{"transfer":%q}`, code).hasStatus(http.StatusCreated)
	g.ann.get("/" + g.ann.token + "?token=" + g.ann.token).hasStatus(http.StatusNotFound)
	g.ann.request(g.ann.token, "/", "").hasStatus(http.StatusMethodNotAllowed)
	g.white.gets("bad_request", `{"type":%q}`, g.ann.token)

	metrics := n.anonymous().get("/metrics").hasStatus(http.StatusOK).raw
	mentions(t, metrics, "chessroom_sockets 2\n", "chessroom_rooms 1\n", "chessroom_moves_total 4\n",
		`chessroom_store_seconds_count{operation="append"}`, `chessroom_refusals_total{code="bad_request"} 1`,
		"chessroom_engine_queue", "process_resident_memory_bytes", "go_goroutines")
	must(t, n.stop())
	logs := n.logs.take()
	mentions(t, logs, "route=/api/v1/rooms/:name/ws status=101")
	omits(t, logs+metrics, g.ann.token, g.bo.token, code, "open-sesame", g.room)
}
