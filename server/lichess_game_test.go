package server

import (
	"net/http"
	"net/http/cookiejar"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/bots"
)

func TestLichessGameFromChallengeToMate(t *testing.T) {
	onEachCluster(t, func(t *testing.T, a, b *testNode) {
		alpha, beta := a.upgraded("Alpha"), b.upgraded("Beta")
		events := beta.events()
		g := startHeardGame(events, alpha, beta, fiveMinutes)
		events.gets(`{"type":"gameStart"}`).has(`{"game":{"id":%q,"gameId":%[1]q,"color":"black","isMyTurn":false,"hasMoved":false,
			"speed":"blitz","secondsLeft":300,"status":{"id":20,"name":"started"},"opponent":{"id":"alpha","username":"Alpha"}}}`, g.id)
		g.white.full.has(`{"variant":{"key":"standard","name":"Standard"},"initialFen":"startpos","speed":"blitz","perf":{"name":"Blitz"},
			"rated":false,"clock":{"initial":300000,"increment":2000},"white":{"id":"alpha","name":"Alpha","title":"BOT"},"black":{"name":"Beta"},
			"state":{"type":"gameState","moves":"","wtime":300000,"btime":300000,"winc":2000,"binc":2000,"status":"started","ply":0,"isMyTurn":true}}`)
		if n := g.white.full.length("state.legalMoves"); n != 20 {
			t.Errorf("%d legal moves at the start", n)
		}

		g.white.testClient = alpha.via(b) // Its moves go to a node that lacks its stream.
		g.play("f2f3 e7e5 g2g4").has(`{"status":"started","ply":3,"isMyTurn":false}`)
		beta.get("/api/account/playing").is(http.StatusOK, `{"nbMyTurn":1,"nowPlaying":[{"gameId":%q,"lastMove":"g2g4","hasMoved":true}]}`, g.id)
		g.play("d8h4").has(`{"status":"mate","winner":"black","legalMoves":[],"isMyTurn":false}`)
		g.white.ends()
		g.black.ends()
		events.gets(`{"type":"gameFinish","game":{"id":%q,"winner":"black","status":{"id":30,"name":"mate"}}}`, g.id)

		g.white.does("move/a2a3").refuses(http.StatusBadRequest, "no game is being played")
		beta.get("/api/account/playing").is(http.StatusOK, `{"nowPlaying":[]}`)
		beta.get("/api/v1/games/"+g.id).is(http.StatusOK, `{"result":{"reason":"checkmate"}}`)
		again := beta.opens(botAPI, g.id)
		again.full.has(`{"state":{"moves":%q,"status":"mate"}}`, foolsMate)
		again.ends()

		pgn := a.anonymous().get("/game/export/" + g.id).hasStatus(http.StatusOK).raw
		mentions(t, pgn, `[White "Alpha"]`, "Qh4#", "%clk")
		omits(t, a.anonymous().get("/game/export/"+g.id+"?tags=False&clocks=0").hasStatus(http.StatusOK).raw, "[")
		alpha.with("Accept", "application/json").get("/game/export/"+g.id).is(http.StatusOK, `{"id":%q,"status":"mate","winner":"black",
			"moves":"f3 e5 g4 Qh4#","clock":{"initial":300,"increment":2,"totalTime":380},"players":{"black":{"user":{"name":"Beta"}}}}`, g.id)
	})
}

func TestLichessRefusesWhatIsNotThePlayersToDo(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	g, stranger := n.startBotGame(fiveMinutes), n.player("Cy")
	g.black.does("move/e7e5").refuses(http.StatusBadRequest, "not your turn")
	g.white.does("move/e2e5").refuses(http.StatusBadRequest, "e2e5")
	for side, want := range map[*apiSide]bots.Fault{
		g.white: {Kind: bots.IllegalMove, Move: "e2e5"}, g.black: {Kind: bots.OutOfTurn, Move: "e7e5"},
	} {
		faults, err := n.bots.Faults(t.Context(), side.id)
		must(t, err)
		if len(faults) != 1 || faults[0] != (bots.Fault{Kind: want.Kind, Move: want.Move, Game: g.id, FEN: chess.StartFEN, At: faults[0].At}) {
			t.Errorf("%s is kept as %+v", want.Move, faults)
		}
	}
	g.white.does("move/e2e4?offeringDraw=perhaps").refuses(http.StatusBadRequest, "offeringDraw")
	g.white.does("draw/perhaps").refuses(http.StatusBadRequest, "yes or no")
	g.white.does("claim-victory").refuses(http.StatusBadRequest, "not been away")
	stranger.post(boardAPI+g.id+"/move/e2e4", "").refuses(http.StatusNotFound, "no game")
	stranger.with("Authorization", "Bearer wrong").post(botAPI+g.id+"/move/e2e4", "").refuses(http.StatusUnauthorized, "session")
	stranger.get(boardAPI+"stream/"+g.id).refuses(http.StatusNotFound, "no game")
	stranger.post(botAPI+g.id+"/resign", "").refuses(http.StatusBadRequest, "bot accounts")
	n.anonymous().post(botAPI+g.id+"/resign", "").refuses(http.StatusUnauthorized, "session")
	g.white.get("/game/export/nothing").refuses(http.StatusNotFound, "no game")
	g.play("e2e4 e7e5")
	g.white.does("abort").refuses(http.StatusBadRequest, "both sides have moved")
	g.white.does("resign").succeeds()
	g.bothGet(`{"status":"resign","winner":"black"}`)
}

func TestLichessMoveSentAgainIsPlayedOnce(t *testing.T) {
	onEachCluster(t, func(_ *testing.T, a, b *testNode) {
		g := a.startBotGame(fiveMinutes)
		var copies sync.WaitGroup
		played := make(chan bool, 8)
		for i := range cap(played) {
			copies.Go(func() {
				played <- g.white.via([]*testNode{a, b}[i%2]).post(botAPI+g.id+"/move/g1f3", "").status == http.StatusOK
			})
		}
		copies.Wait()
		for range cap(played) {
			if <-played {
				g.moves = append(g.moves, "g1f3")
			}
		}
		g.bothGet(`{"moves":%q}`, strings.Join(g.moves, " "))
		g.white.does("move/g1f3").refuses(http.StatusBadRequest, "played already")
		g.play("g8f6")
		g.white.does("move/g1f3").refuses(http.StatusBadRequest, "g1f3")

		// Only a ply tells a copy that is this late from the same move, made again.
		g.play("f3g1 f6g8")
		g.white.does("move/g1f3?ply=0").refuses(http.StatusBadRequest, "4 plies have been played")
		g.play("g1f3")
	})
}

func TestLichessCastlingSentAgainDoesNotMoveTheKing(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{BasePath: "/chess"})
	alpha, beta := n.upgraded("Alpha"), n.upgraded("Beta")
	castled := func(white testClient) *apiGame {
		g := startAPIGame(botAPI, white, beta, "variant=chess960&"+fenField("rk6/pppppppp/8/8/8/8/PPPPPPPP/6KR w Ha - 0 1"))
		mentions(t, g.play("g1h1 a7a6").raw, "5RK1 w", `"g1h1"`)
		return g
	}

	g := castled(alpha) // It keeps no cookie, as if the answer were lost.
	g.white.does("move/g1h1").refuses(http.StatusBadRequest, "add ?ply=2")
	g.white.does("move/g1h1?ply=2").succeeds()
	g.bothGet(`{"moves":"g1h1 a7a6 g1h1"}`)

	withJar := *n
	jar, err := cookiejar.New(nil)
	must(t, err)
	withJar.web = &http.Client{Transport: n.web.Transport, Jar: jar}
	mentions(t, castled(alpha.via(&withJar)).play("g1h1").raw, "5R1K b")
}

// python-chess reads and writes castling as the king's two steps, but in Chess960 as king takes rook.
func TestLichessCastlingSuitsTheVariant(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	alpha, beta := n.upgraded("Alpha"), n.upgraded("Beta")
	const bare, shuffled = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "1r1k3r/8/8/8/8/8/8/1R1K3R w HBhb - 0 1"
	for _, c := range []struct{ form, variant, sent, shown string }{
		{fenField(bare), "From Position", "e1g1", "e1g1"},
		{"variant=fromPosition&" + fenField(bare), "From Position", "e1h1", "e1g1"},
		{"variant=chess960&" + fenField(bare), "Chess960", "e1h1", "e1h1"},
		{"variant=fromPosition&" + fenField(shuffled), "Chess960", "d1h1", "d1h1"},
	} {
		g := startAPIGame(botAPI, alpha, beta, c.form)
		mentions(t, g.white.full.has(`{"variant":{"name":%q}}`, c.variant).text("initialFen"), " w KQkq - 0 1")
		mentions(t, g.white.full.raw, `"`+c.shown+`"`)
		g.white.does("move/" + c.sent).succeeds()
		g.bothGet(`{"moves":%q}`, c.shown)
	}
	full := startAPIGame(botAPI, alpha, beta, "variant=chess960").white.full
	full.has(`{"initialFen":%q,"speed":"correspondence","state":{"wtime":2147483647}}`, full.text("state.fen"))
}

func TestLichessOffers(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	g := n.startBotGame(fiveMinutes)
	g.play("e2e4 e7e5")
	g.black.does("takeback/yes").succeeds()
	g.bothGet(`{"btakeback":true}`)
	g.white.does("takeback/0").succeeds()
	omits(t, g.bothGet(`{"ply":2}`).raw, "takeback")
	g.black.does("takeback/true").succeeds()
	g.bothGet(`{"btakeback":true}`)
	g.white.does("takeback/1").succeeds()
	g.bothGet(`{"moves":"e2e4"}`)
	g.moves = g.moves[:1]
	g.play("e7e5")

	g.white.does("draw/no").succeeds() // There is no offer.
	g.black.does("draw/yes").succeeds()
	g.bothGet(`{"bdraw":true}`)
	omits(t, g.play("g1f3").raw, "draw")

	// The opponent must know of the offer by the time that it begins to think.
	g.black.does("move/b8b6?offeringDraw=true").refuses(http.StatusBadRequest, "b8b6")
	g.black.does("move/b8c6?offeringDraw=true").succeeds()
	g.bothGet(`{"ply":3,"bdraw":true}`)
	g.bothGet(`{"ply":4,"bdraw":true}`)
	g.white.does("move/f1b5?offeringDraw=true").succeeds()
	omits(t, g.bothGet(`{"ply":4,"status":"draw"}`).raw, "winner")
}

func TestLichessChatKeepsToTheSettings(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	host, g := n.host("Coach"), n.startBotGame(fiveMinutes)
	g.white.says("Привет & good luck").succeeds()
	g.bothGet(`{"type":"chatLine","room":"player","username":"Alpha","text":"Привет & good luck"}`)
	g.black.post(botAPI+g.id+"/chat", `{"room":"spectator","text":"My score is +3"}`).succeeds()
	g.black.post(botAPI+g.id+"/chat", `{"room":"kitchen","text":"Hi"}`).refuses(http.StatusBadRequest, "kitchen")
	for _, mode := range []string{"phrases", "off"} {
		host.sets(jsonf(`{"chat":%q}`, mode))
		g.black.says("Hello").succeeds()
	}
	host.sets(`{"chat":"free"}`)
	g.play("e2e4") // Nothing came before it.

	g.black.does("abort").succeeds()
	g.bothGet(`{"status":"aborted"}`)
	g.black.says("Bye").succeeds()
	eventually(t, "the last words are kept", func() bool {
		return g.white.get(botAPI + g.id + "/chat").matches(`[{"user":"Alpha"},{"user":"Beta","text":"Bye"}]`)
	})

	eventually(t, "a flood is refused", func() bool { return g.white.says("Spam").status == http.StatusTooManyRequests })
	g.white.testClient = g.white.asLichessBot("Alpha")
	for range 3 {
		g.white.says("Spam").succeeds()
	}
}

func TestLichessPlayerIsPresentWhileAStreamIsOpen(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.Grace = time.Millisecond
		a := startNode(t, config)
		b := a
		if config.RedisURL != "" {
			b = startNode(t, config)
		}
		g := startAPIGame(boardAPI, a.player("Ann"), b.player("Bo"), fiveMinutes)
		g.white.does("move/e2e4").succeeds()
		g.black.does("move/e7e5").succeeds()
		g.white.reaches(`{"ply":2}`)
		g.white.does("claim-draw").refuses(http.StatusBadRequest, "not been away")

		g.black.hangUp()
		g.white.reaches(`{"type":"opponentGone","gone":true}`).number("claimWinInSeconds")
		g.black = g.black.via(a).opens(boardAPI, g.id)
		g.white.gets(`{"type":"opponentGone","gone":false}`)
		g.black.hangUp()
		g.white.gets(`{"type":"opponentGone","gone":true}`)
		eventually(t, "the game can be claimed", func() bool { return g.white.does("claim-victory/").status == http.StatusOK })
		g.white.gets(`{"status":"timeout","winner":"white"}`)
	})
}

func TestLichessPlaysTheComputer(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	bot := n.upgraded("Alpha")
	n.host("Coach").sets(`{"engineHelp":false}`) // An opponent is no help.
	bot.postForm("/api/challenge/ai", fiveMinutes).refuses(http.StatusBadRequest, "level")
	bot.postForm("/api/challenge/ai", "level=9").refuses(http.StatusBadRequest, "level")
	id := bot.post("/api/challenge/ai", `{"level":1,"color":"black","days":3,"clock.limit":null,"variant":null}`).
		is(http.StatusCreated, `{"source":"ai","speed":"correspondence","status":{"name":"started"}}`).text("id")
	bot.events().gets(`{"type":"gameStart","game":{"id":%q,"source":"ai","opponent":{"id":null,"ai":1}}}`, id)
	side := bot.opens(botAPI, id)
	state := partOf(side.full.has(`{"white":{"aiLevel":1},"daysPerTurn":3}`), "state")
	for range 3 {
		if !state.matches(`{"isMyTurn":true}`) {
			state = side.gets(`{"isMyTurn":true}`)
		}
		side.does("move/" + state.text("legalMoves.0")).succeeds()
		state = side.gets(`{"isMyTurn":false}`)
	}
	omits(t, bot.with("Accept", "application/json").get("/game/export/"+id+"?evals=true").is(http.StatusOK, `{"daysPerTurn":3}`).raw, "analysis")
}

func TestLichessLeavesOutAGameOnOneDevice(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	shared := ann.create(`{"sameDevice":true}`).text("game.id")
	ann.get(boardAPI+"stream/"+shared).refuses(http.StatusBadRequest, "one device")
	own := ann.create(`{"computer":{"level":1},"color":"white"}`).text("game.id")
	ann.events().gets(`{"type":"gameStart","game":{"id":%q}}`, own)
	ann.get("/api/account/playing").is(http.StatusOK, `{"nowPlaying":[{"gameId":%q}]}`, own)
}

func TestLichessBoardPlaysThePage(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{}).startGame(blitzClock)
	board := g.ann.opens(boardAPI, g.id)
	board.does("move/e2e4").succeeds()
	g.black.await(`{"type":"move","uci":"e2e4"}`)
	board.gets(`{"moves":"e2e4"}`)
	g.black.do(`{"type":"move","uci":"e7e5","ply":1}`)
	board.gets(`{"moves":"e2e4 e7e5","isMyTurn":true}`)

	for _, c := range []struct {
		offer  string
		myTurn bool
	}{{"pause", false}, {"resume", true}} {
		g.black.do(`{"type":"offer","kind":%q}`, c.offer)
		g.white.do(`{"type":"accept","kind":%q}`, c.offer)
		board.gets(jsonf(`{"isMyTurn":%v}`, c.myTurn))
	}

	// A rematch is another game, which a command for this one must not touch.
	g.black.do(`{"type":"resign"}`)
	board.gets(`{"status":"resign","winner":"white"}`)
	g.black.do(`{"type":"offer","kind":"rematch"}`)
	g.white.do(`{"type":"accept","kind":"rematch"}`)
	board.does("resign").refuses(http.StatusBadRequest, "no game is being played")
	g.state().has(`{"status":"playing"}`)
}
