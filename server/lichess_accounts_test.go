package server

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/server/internal/web"
)

func TestLichessAccounts(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		alpha, ann := a.upgraded("Alpha"), a.player("Ann")
		a.upgraded("Idle")
		tested := b.anonymous().request(http.MethodPost, "/api/token/test", alpha.token+",wrong\n").
			is(http.StatusOK, `{%q:{"userId":"alpha","expires":null},"wrong":null}`, alpha.token)
		mentions(t, tested.text(alpha.token+".scopes"), "bot:play", "board:play")

		// lichess-bot's matchmaking looks for a rating, and for some games.
		const profile = `{"id":"alpha","username":"Alpha","title":"BOT","perfs":{"blitz":{"rating":1500,"games":1},"chess960":{"prov":true}}}`
		alpha.get("/api/account").is(http.StatusOK, profile)
		b.anonymous().get("/api/user/ALPHA").is(http.StatusOK, profile)
		b.anonymous().get("/api/user/nobody").hasStatus(http.StatusNotFound).text("error")
		omits(t, ann.get("/api/account").hasStatus(http.StatusOK).raw, "BOT")
		b.player("alpha").post("/api/bot/account/upgrade", "").hasStatus(http.StatusBadRequest).text("error")

		alpha.events()
		eventually(t, "the bot is online", func() bool { return b.anonymous().get("/api/bot/online?nb=512").matches(profile) })
		alpha.postForm("/api/challenge/ai", "level=1&color=white").hasStatus(http.StatusCreated)
		statuses := b.anonymous().get("/api/users/status?ids=alpha,nobody,Idle").
			is(http.StatusOK, `[{"id":"alpha","title":"BOT","online":true,"playing":true},{"name":"Idle"}]`)
		if statuses.at("1.online") != nil {
			t.Errorf("a bot with no stream is online: %s", statuses.raw)
		}
	})
}

// lichess-bot takes itself for White if White's name is its own, in any case. It sends its own name in
// a header, and pastes others' into paths and lists.
func TestLichessNamesTellThePlayersApart(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	safe := regexp.MustCompile(`^[ -~]+$`)
	for _, name := range []string{"Alpha", "Робот", "深蓝", "Zoë, 50% #1?"} {
		bot, person := n.upgraded(name), n.player(name)
		full := startAPIGame(boardAPI, person, bot, "").black.full
		own, other := bot.username(), person.username()
		full.has(`{"white":{"name":%q},"black":{"name":%q,"title":"BOT"}}`, other, own)
		if strings.EqualFold(own, other) || !safe.MatchString(own+other) || strings.ContainsAny(own+other, "/?#%,") {
			t.Errorf("%q is the bot %q and the person %q", name, own, other)
		}
	}
}

func TestLichessBotKnowsItselfInTheRunThatUpgradesIt(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	bot := n.player("Alpha").asLichessBot("?")
	before := bot.username()
	bot = bot.asLichessBot(before)
	bot.post("/api/bot/account/upgrade", "").succeeds()
	g := startAPIGame(botAPI, bot, n.upgraded("Beta"), "")
	g.white.full.has(`{"white":{"name":%q}}`, before)
	g.black.full.has(`{"white":{"name":"Alpha"}}`)

	inLatin1 := n.upgraded("Zoë").asLichessBot("Zo\xeb")
	startAPIGame(botAPI, inLatin1, g.black.testClient, "").white.full.has(`{"white":{"name":"Zoë"}}`)
}

// lichessRoutes returns each route with a made-up value for its parameters.
func lichessRoutes(t *testing.T, n *testNode) (routes [][2]string) {
	for _, route := range n.router.Routes() {
		if strings.Contains(route.Path, "/game/export/") || strings.HasPrefix(route.Path, "/api/") && !strings.HasPrefix(route.Path, "/api/v1") {
			routes = append(routes, [2]string{route.Method, strings.ReplaceAll(route.Path, ":", "")})
		}
	}
	if len(routes) < 38 {
		t.Fatalf("only %d routes were found", len(routes))
	}
	return routes
}

func TestLichessRoutesAreAllGuarded(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{AccessCode: "rook", NoRateLimits: true})
	host, guest, blocked := n.host("Coach"), n.upgraded("Alpha"), n.upgraded("Beta")
	host.patch(hostAPI+"/players/"+blocked.id, `{"blocked":true}`).hasStatus(http.StatusOK)
	host.request(http.MethodPost, "/api/token/test", blocked.token).is(http.StatusOK, `{%q:null}`, blocked.token)
	host.sets(`{"noBots":true}`)
	guest.get("/api/stream/event").refuses(http.StatusForbidden, "turned off bots")
	host.patch(hostAPI+"/settings", `{"noBots":false,"membersOnly":true}`).hasStatus(http.StatusOK)
	for _, route := range lichessRoutes(t, n) {
		n.anonymous().request(route[0], route[1], "").refuses(http.StatusUnauthorized, "session")
		blocked.request(route[0], route[1], "").refuses(http.StatusForbidden, "blocked")
		guest.request(route[0], route[1], "").refuses(http.StatusForbidden, "members only")
	}
}

func TestLichessGuestFinishesAGameInAClosedClub(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	g := n.startBotGame(fiveMinutes)
	events := g.white.events()
	events.gets(`{"type":"gameStart"}`)
	n.host("Coach").sets(`{"membersOnly":true}`)
	g.play("e2e4")
	g.white.postForm("/api/challenge/Beta", "").refuses(http.StatusForbidden, "members only")
	g.black.opens(botAPI, g.id).does("resign").succeeds()
	for events.lines.Scan() { // It may or may not hear of the game's end first.
		omits(t, events.lines.Text(), "error")
	}
	must(t, events.lines.Err())
}

func TestLichessStreamsEndAtABlockOrASignOut(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		g := startAPIGame(boardAPI, a.upgraded("Alpha"), a.player("Bo"), "")
		events := g.white.events()
		events.gets(`{"type":"gameStart"}`)
		b.host("Coach").patch(hostAPI+"/players/"+g.white.id, `{"blocked":true}`).hasStatus(http.StatusOK)
		g.white.does("move/e2e4").refuses(http.StatusForbidden, "blocked")
		events.ends()
		g.white.ends()

		g.black.gets(`{"type":"opponentGone","gone":true}`)
		g.black.via(b).post("/api/v1/me/sign-out", "").hasStatus(http.StatusNoContent)
		g.black.does("resign").refuses(http.StatusUnauthorized, "session")
		g.black.ends()
		g.black.does("move/e7e5").refuses(http.StatusUnauthorized, "session")
	})
}

func TestLichessHidesMembersFromStrangers(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	host := n.host("Coach")
	ann, bo, stranger := host.enrols("Ann"), host.enrols("Bo"), n.upgraded("Alpha")
	name := url.PathEscape(ann.username())
	stranger.get("/api/user/" + name).hasStatus(http.StatusNotFound)
	stranger.get("/api/users/status?ids="+name).is(http.StatusOK, `[]`)
	stranger.challenge(ann, "").hasStatus(http.StatusNotFound)
	bo.get("/api/user/" + name).hasStatus(http.StatusOK)
	bo.challenge(ann, "").hasStatus(http.StatusOK)
	for _, insider := range []testClient{host, ann} {
		insider.post("/api/bot/account/upgrade", "").hasStatus(http.StatusBadRequest).text("error")
	}
}

func TestLichessSlowsAQuickBotAndRefusesAFlood(t *testing.T) {
	t.Parallel()
	const burst = 20
	n := startNode(t, Config{})
	n.front.Limits.Requests.Player = web.Allowance{Burst: burst, PerSecond: 1e-6}
	g := n.startBotGame("")
	for range burst / 2 {
		g.white.does("move/e2e5").hasStatus(http.StatusBadRequest)
	}
	sent := time.Now()
	g.play("e2e4")
	if took := time.Since(sent); took < 500*time.Millisecond {
		t.Errorf("a bot that has spent half of its allowance was answered in %v", took)
	}
	for range burst / 2 {
		g.white.does("move/e2e5")
	}
	g.white.does("resign").refuses(http.StatusTooManyRequests, "too many requests")
}
