package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/redistest"
)

func TestLichessChallengesAreAnswered(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		alpha, beta := a.upgraded("Alpha"), b.upgraded("Beta")
		ours, theirs := alpha.events(), beta.events()
		send := func() string {
			made := alpha.postForm("/api/challenge/bETA", fiveMinutes+"&rated=true&rules=noRematch").is(http.StatusOK, `{"status":"created",
				"direction":"out","rated":false,"color":"random","speed":"blitz","perf":{"name":"Blitz"},"variant":{"key":"standard"},
				"timeControl":{"type":"clock","limit":300,"increment":2,"show":"5+2"},"challenger":{"name":"Alpha"},"destUser":{"id":"beta"}}`)
			id := made.text("id")
			ours.gets(`{"type":"challenge","challenge":{"id":%q}}`, id)
			theirs.gets(`{"type":"challenge","challenge":{"id":%q,"direction":"in","finalColor":%q}}`, id, made.text("finalColor"))
			return id
		}

		id := send()
		beta.get("/api/challenge").is(http.StatusOK, `{"in":[{"id":%q}],"out":[]}`, id)
		alpha.get("/api/challenge").is(http.StatusOK, `{"in":[],"out":[{"id":%q}]}`, id)
		a.player("Cy").post("/api/challenge/"+id+"/accept", "").refuses(http.StatusNotFound, "challenge")
		beta.postForm("/api/challenge/"+id+"/decline", "reason=tooFast").succeeds()
		for _, s := range []liveStream{ours, theirs} {
			s.gets(`{"type":"challengeDeclined","challenge":{"id":%q,"status":"declined","declineReasonKey":"toofast"}}`, id).text("challenge.declineReason")
		}

		id = send()
		alpha.post("/api/challenge/"+id+"/cancel", "").succeeds()
		ours.gets(`{"type":"challengeCanceled"}`)
		theirs.gets(`{"type":"challengeCanceled","challenge":{"id":%q}}`, id)
		beta.post("/api/challenge/"+id+"/accept", "").refuses(http.StatusNotFound, "challenge")

		id = send()
		color := alpha.get("/api/challenge").text("out.0.finalColor")
		beta.post("/api/challenge/"+id+"/accept", "").succeeds()
		beta.post("/api/challenge/"+id+"/accept", "").succeeds()
		ours.gets(`{"type":"gameStart","game":{"gameId":%q,"color":%q}}`, id, color)
		alpha.post("/api/challenge/"+id+"/cancel", "").succeeds()
		ours.gets(`{"type":"gameFinish","game":{"status":{"name":"aborted"}}}`)
	})
}

func TestLichessReadsBodiesAsClientsSendThem(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoRateLimits: true})
	alpha := n.upgraded("Alpha")
	n.upgraded("Beta")
	const blitz = `{"timeControl":{"limit":180,"increment":2},"variant":{"key":"standard"},"color":"random"}`
	for body, want := range map[string]string{
		"clock.limit=180&clock.increment=2&fen=&variant=":                                  blitz,
		`{"clock.limit":180,"clock.increment":2,"days":null,"color":null,"variant":null}`:  blitz,
		`{"clock":{"limit":"180","increment":2.0},"rated":false,"unknown":[1],"fen":null}`: blitz,
		"clock.limit=0&clock.increment=1":                                                  `{"timeControl":{"limit":1,"increment":1},"speed":"bullet"}`,
		"clock.limit=15&clock.increment=0":                                                 `{"timeControl":{"show":"0.25+0","increment":0},"speed":"ultraBullet"}`,
		`{"days":3,"clock.limit":null}`:                                                    `{"timeControl":{"type":"correspondence","daysPerTurn":3}}`,
		"":                                                                                 `{"timeControl":{"type":"unlimited"},"speed":"correspondence"}`,
		"variant=chess960&color=black":                                                     `{"variant":{"key":"chess960"},"perf":{"name":"Chess960"},"finalColor":"black"}`,
		"variant=fromPosition&" + fenField("4k3/8/8/8/8/8/8/R3K3 b Q - 0 1"):               `{"variant":{"key":"fromPosition"},"initialFen":"4k3/8/8/8/8/8/8/R3K3 b Q - 0 1"}`,
	} {
		id := alpha.request(http.MethodPost, "/api/challenge/Beta", body).is(http.StatusOK, want).text("id")
		alpha.post("/api/challenge/"+id+"/cancel", "").succeeds()
	}
	for body, cause := range map[string]string{
		"variant=atomic": "atomic", "clock.limit=soon": "clock.limit", "clock.limit=NaN": "clock.limit", "clock.limit=-5": "clock.limit",
		"clock.limit=0&clock.increment=0": "needs some time", "days=1.5": "whole", "days=15": "14", "color=red": "color",
		"fen=nonsense": "8 ranks", `{"days":`: "malformed JSON", "days=%zz": "malformed form",
	} {
		alpha.request(http.MethodPost, "/api/challenge/Beta", body).refuses(http.StatusBadRequest, cause)
	}
	alpha.postForm("/api/challenge/Beta", "fen="+strings.Repeat("x", maxBody)).refuses(http.StatusRequestEntityTooLarge, "longer")
	alpha.postForm("/api/challenge/Nobody", "").hasStatus(http.StatusNotFound)
	alpha.postForm("/api/challenge/Alpha", "").hasStatus(http.StatusBadRequest)
}

func TestLichessChallengeCanBeStreamed(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	alpha, beta := n.upgraded("Alpha"), n.upgraded("Beta")
	s := liveStream{alpha.stream(http.MethodPost, "/api/challenge/Beta", "keepAliveStream=true")}
	beta.post("/api/challenge/"+s.gets(`{"status":"created"}`).text("id")+"/accept", "").succeeds()
	s.gets(`{"done":"accepted"}`)
	s.ends()

	events := beta.events()
	s = liveStream{alpha.stream(http.MethodPost, "/api/challenge/Beta", "keepAliveStream=true")}
	events.reaches(`{"type":"challenge"}`)
	s.hangUp()
	events.gets(`{"type":"challengeCanceled"}`)
}

func TestLichessEventStreamBeginsWithThePresentAndReplacesTheLast(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		g := a.startBotGame(fiveMinutes)
		alpha, beta := g.white.testClient, g.black.testClient
		alpha.post("/api/challenge/"+alpha.challenge(beta, "").text("id")+"/cancel", "").succeeds()
		open := alpha.challenge(beta, "days=1").text("id")
		others := alpha.events()

		var last liveStream
		for i, n := range []*testNode{a, b, a, a} {
			s := beta.via(n).events()
			s.next().has(`{"type":"gameStart","game":{"id":%q}}`, g.id)
			s.next().has(`{"type":"challenge","challenge":{"id":%q}}`, open)
			if i > 0 {
				last.ends()
			}
			last = s
		}
		g.white.does("abort").succeeds()
		last.gets(`{"type":"gameFinish"}`)
		others.reaches(`{"type":"gameFinish"}`)
	})
}

func TestLichessBotHasOneStreamOfAGame(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		g := startAPIGame(botAPI, a.upgraded("Alpha").asLichessBot("Alpha"), a.upgraded("Beta"), fiveMinutes)
		first := g.white
		g.white = first.via(b).opens(botAPI, g.id)
		first.ends()
		g.black.via(b).opens(botAPI, g.id) // Another program may have several.
		g.white.does("move/e2e4").succeeds()
		g.black.reaches(`{"moves":"e2e4"}`)
	})
}

func TestLichessStreamsPassNginxAndRecallABotThatLeft(t *testing.T) {
	t.Parallel()
	n := behindNginx(t, startNode(t, Config{}))
	alpha := n.upgraded("Alpha")
	events := alpha.events()
	g := startHeardGame(events, alpha, n.upgraded("Beta"), fiveMinutes)
	events.gets(`{"type":"gameStart"}`)
	g.play("e2e4 e7e5")
	g.white.hangUp()
	g.black.gets(`{"type":"opponentGone","gone":true}`)
	for _, s := range []liveStream{g.black.liveStream, events} {
		if line := s.next().raw; line != "" {
			t.Errorf("a quiet stream sent %s", line)
		}
	}
	events.gets(`{"type":"gameStart","game":{"id":%q,"lastMove":"e7e5"}}`, g.id)
}

func TestLichessGameGoesOnAfterARestart(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startBotGame(fiveMinutes)
		g.play("e2e4 e7e5")
		events := g.white.events()
		events.gets(`{"type":"gameStart"}`)
		must(t, n.stop())
		events.ends()
		for g.white.lines.Scan() {
			omits(t, g.white.lines.Text(), "error", "gameState")
		}
		must(t, g.white.lines.Err())

		n = startNode(t, config)
		g.white.via(n).events().gets(`{"type":"gameStart","game":{"id":%q,"isMyTurn":true}}`, g.id)
		white := g.white.via(n).opens(botAPI, g.id)
		white.full.has(`{"state":{"moves":"e2e4 e7e5"}}`)
		white.does("move/e2e4").hasStatus(http.StatusBadRequest)
		white.does("move/g1f3").succeeds()
		white.reaches(`{"moves":"e2e4 e7e5 g1f3"}`)
	})
}

func TestLichessStreamEndsOnANodeThatHasLostItsStore(t *testing.T) {
	if !slowTestsWanted() {
		t.Skip("slow; set CHESSROOM_SLOW=1")
	}
	t.Parallel()
	redis := redistest.Start(t)
	events := startNode(t, Config{RedisURL: redis.URL()}).upgraded("Alpha").events()
	redis.Kill()
	events.ends()
	redis.Restart()
}

func TestLichessAnnouncesATournamentsGames(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	alpha, beta := n.upgraded("Alpha"), n.upgraded("Beta")
	events := alpha.events()
	cup := n.host("Coach").organise(`{"name":"League","format":"roundRobin","clock":{"initialMs":300000,"incrementMs":0}}`, alpha, beta)
	cup.put("/rounds/1", `{}`)
	id := events.gets(`{"type":"gameStart","game":{"source":"tournament","tournamentId":%q}}`, cup.id).text("game.id")
	side := alpha.opens(botAPI, id)
	side.full.has(`{"tournamentId":%q,"state":{"expiration":{}}}`, cup.id)
	side.does("abort").refuses(http.StatusBadRequest, "cannot be aborted")
	side.does("takeback/yes").refuses(http.StatusBadRequest, "allows no takeback")
	side.does("resign").succeeds()
	events.gets(`{"type":"gameFinish","game":{"id":%q}}`, id)
}

func TestLichessSeeksMeet(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		ann, bo := a.player("Ann"), b.player("Bo")
		seek := func(c testClient, form string) liveStream {
			return liveStream{c.stream(http.MethodPost, "/api/board/seek", form)}
		}
		seek(ann, "time=10&increment=0").hangUp()
		eventually(t, "the seek is withdrawn", func() bool { return ann.get("/api/v1/me/games").matches(`{"current":[]}`) })

		events := ann.events()
		const form = "rated=false&time=2.5&increment=1&variant=standard&color=random&ratingRange="
		first, second := seek(ann, form), seek(bo, form)
		first.ends()
		second.ends()
		id := events.gets(`{"type":"gameStart","game":{"opponent":{"username":%q}}}`, bo.username()).text("game.id")
		bo.opens(boardAPI, id).full.has(`{"clock":{"initial":150000,"increment":1000},"state":{"status":"started"}}`)

		daily := ann.postForm("/api/board/seek", "days=2").is(http.StatusOK, `{}`).text("id")
		bo.postForm("/api/board/seek", "days=2").is(http.StatusOK, `{"id":%q}`, daily)
		events.gets(`{"type":"gameStart","game":{"id":%q,"speed":"correspondence"}}`, daily)

		cy := a.player("Cy") // Their only game is this seek's.
		events = cy.events()
		shuffled := seek(cy, "time=5&increment=0&variant=chess960")
		room := cy.get("/api/v1/me/games").text("current.0.room")
		bo.join(room).do(`{"type":"sit"}`)
		shuffled.ends()
		events.gets(`{"type":"gameStart","game":{"variant":{"key":"chess960"}}}`)

		ann.postForm("/api/board/seek", "").refuses(http.StatusBadRequest, "time and increment")
		a.upgraded("Alpha").postForm("/api/board/seek", form).refuses(http.StatusBadRequest, "a bot cannot seek")
	})
}
