package server

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"
)

const initialFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

func TestAWholeGameOnTheWire(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		ann, bo := n.player("Ann"), n.player("Bo")
		room := ann.create(`{"name":"Friday club","color":"white"`+blitzClock+`}`).has(`{
			"name":"Friday club","private":false,"spectators":0,"status":"waiting","paused":false,"offers":[],
			"white":{"id":%q,"name":"Ann","online":false},"black":null,"score":{},
			"game":{"variant":"standard","timeControl":{"initialMs":300000,"incrementMs":3000},
				"startedAt":null,"endedAt":null,"initialFen":%[2]q,"fen":%[2]q,"turn":"white","check":false,
				"moves":[],"clock":{"whiteMs":300000,"blackMs":300000,"running":null},"result":null}}`,
			ann.id, initialFEN)

		g := &testGame{room: "Friday club", ann: ann, bo: bo}
		g.white, g.black = ann.join(g.room), bo.join(g.room)
		watcher := n.anonymous().join(g.room)
		g.white.gets("not_playing", `{"type":"move","uci":"e2e4","ply":0}`)
		g.black.do(`{"type":"sit"}`)
		started := watcher.awaitRoom(`{"status":"playing","spectators":1,"black":{"id":%q,"name":"Bo","online":true}}`, bo.id)
		if moves := started.length("room.game.legal"); moves != 20 {
			t.Errorf("%d legal moves at the start", moves)
		}

		g.play(foolsMate)
		watcher.await(`{"type":"move","seq":%d,"ply":1,"uci":"f2f3","san":"f3","check":false,
			"fen":"rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1",
			"clock":{"whiteMs":300000,"blackMs":300000,"running":null}}`, started.number("room.seq")+1)
		watcher.await(`{"type":"move","ply":2,"clock":{"blackMs":300000,"running":"white"}}`)
		const over = `{"white":{"name":"Ann"},"black":{"name":"Bo"},"check":true,"legal":[],
			"moves":[{"san":"f3"},{"san":"e5"},{"san":"g4"},{"uci":"d8h4","san":"Qh4#","check":true}],
			"result":{"winner":"black","reason":"checkmate"}}`
		for _, k := range []*testSocket{g.white, g.black, watcher} {
			k.await(`{"type":"move","ply":4,"san":"Qh4#","check":true,"legal":[]}`)
			k.awaitRoom(`{"status":"finished","score":{%q:1},"game":`+over+`}`, bo.id)
		}
		game := n.anonymous().get("/api/v1/games/"+room.text("game.id")).is(http.StatusOK, over)
		if ago := time.Since(time.UnixMilli(int64(game.number("endedAt")))); ago.Abs() > 2*patience {
			t.Errorf("the game ended %v ago", ago)
		}
		ann.get("/api/v1/me/games").is(http.StatusOK, `{"current":[],"ended":[{"id":%q,"plies":4}]}`, game.text("id"))
		ann.get("/api/v1/games/no-such-game").fails(http.StatusNotFound, "game_not_found")
		ann.get("/api/v1/games/no-such-game/pgn").fails(http.StatusNotFound, "game_not_found")
	})
}

func TestASeatBelongsToAToken(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		sam, otherSam := n.player("Sam"), n.player("Sam")
		sam.create(`{"name":"r","color":"white"}`)
		tab, secondTab := sam.join("r"), sam.byCookie().join("r")
		secondTab.do(`{"type":"sit"}`)
		sam.get(roomPath("r")).is(http.StatusOK, `{"status":"waiting","black":null,"spectators":0}`)

		other := otherSam.join("r")
		other.do(`{"type":"sit"}`)
		other.gets("not_your_turn", `{"type":"move","uci":"e2e4","ply":0}`)
		secondTab.do(`{"type":"move","uci":"e2e4","ply":0}`)
		tab.await(`{"type":"move","uci":"e2e4"}`)
		secondTab.drop()

		must(t, n.stop())
		tab.awaitClose(closeRestarting)
		n = startNode(t, config)
		other = otherSam.via(n).join("r")
		other.awaitRoom(`{"white":{"id":%q},"black":{"id":%q},"game":{"moves":[{"uci":"e2e4"}]}}`, sam.id, otherSam.id)
		other.do(`{"type":"move","san":"e5","ply":1}`)
	})
}

// raceToSit has everyone sit at once, and checks that exactly one of them does.
func raceToSit(t *testing.T, host testClient, racers []testClient) {
	room := host.create(`{"color":"white"}`).text("name")
	answers := make([]string, len(racers))
	start := make(chan struct{})
	var race sync.WaitGroup
	for i, racer := range racers {
		k := racer.join(room)
		race.Go(func() {
			<-start
			answers[i] = k.try(`{"type":"sit"}`)
		})
	}
	close(start)
	race.Wait()
	winner := host.get(roomPath(room)).text("black.id")
	for i, answer := range answers {
		if want := map[bool]string{true: "ok", false: "room_full"}[racers[i].id == winner]; answer != want {
			t.Errorf("racer %d got %s, want %s", i, answer, want)
		}
	}
}

func TestOneWinsTheRaceForTheLastSeat(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		host, racers := n.player("Host"), []testClient{n.player("A"), n.player("B"), n.player("C"), n.player("D")}
		for range 3 {
			raceToSit(t, host, racers)
		}
	})
}

func TestAMoveGetsTheFirstErrorThatApplies(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	g := n.startGame("")
	before := g.state().number("seq")
	const allWrong = `{"type":"move","uci":"e2e5","ply":7}`
	n.player("Cy").join(g.room).gets("not_seated", allWrong)
	stranger := n.anonymous().join(g.room)
	stranger.gets("not_seated", allWrong)
	stranger.gets("not_seated", `{"type":"resign"}`)
	stranger.gets("unauthorized", `{"type":"sit"}`)
	stranger.gets("unauthorized", `{"type":"chat","text":"hello"}`)
	stranger.do(`{"type":"ping"}`)
	g.black.gets("not_your_turn", allWrong)
	g.white.gets("stale_ply", allWrong)
	for _, uci := range []string{"e2e5", "e7e5", "e2e4q", "e2", "0000", "♞"} {
		g.white.gets("illegal_move", `{"type":"move","uci":%q,"ply":0}`, uci)
	}
	g.white.gets("stale_game", `{"type":"move","uci":"e2e4","ply":0,"game":"another"}`)
	g.state().has(`{"seq":%d,"game":{"moves":[]}}`, before)

	g.white.do(`{"type":"resign","game":%q}`, g.id)
	g.black.gets("not_playing", allWrong)
	g.state().has(`{"game":{"result":{"winner":"black","reason":"resignation"}}}`)
}

func TestATypedMoveSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{}).startGame(`,"fen":"7k/P7/8/8/8/8/8/KN3N2_w"`)
	for san, detail := range map[string]string{"a8": "needs_promotion", "Nd2": "ambiguous"} {
		g.white.exchange(jsonf(`{"type":"move","id":%q,"san":%[1]q,"ply":0}`, san)).
			has(`{"code":"illegal_move","detail":%q}`, detail)
	}
	g.white.do(`{"type":"move","san":"a8=N","ply":0}`)
	g.black.await(`{"type":"move","uci":"a7a8n","clock":null}`)
}

func TestAStoredCommandSentAgainChangesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startGame("")
		const move, resign, ok = `{"type":"move","id":"m","uci":"e2e4","ply":0}`, `{"type":"resign","id":"r"}`, `{"type":"ok"}`
		g.white.exchange(move).has(ok)
		g.white.exchange(move).has(ok)
		// Ids are each player's own.
		g.black.exchange(`{"type":"move","id":"m","uci":"e7e5","ply":1}`).has(ok)
		g.white.exchange(resign).has(ok)
		g.white.do(`{"type":"offer","kind":"rematch"}`)
		g.black.do(`{"type":"accept","kind":"rematch"}`)
		seq := g.state().number("seq")

		must(t, n.stop())
		g.ann = g.ann.via(startNode(t, config))
		again := g.ann.join(g.room)
		again.exchange(move).has(ok)
		again.exchange(resign).has(ok)
		g.state().has(`{"seq":%d,"status":"playing","game":{"moves":[]}}`, seq)
		g.ann.get("/api/v1/games/"+g.id).is(http.StatusOK, `{"moves":[{"uci":"e2e4"},{"uci":"e7e5"}]}`)
	})
}

func TestOffers(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{}).startGame(blitzClock)
	g.play("e2e4 e7e5")
	g.white.gets("not_allowed", `{"type":"abort"}`)
	g.black.gets("no_offer", `{"type":"accept","kind":"draw"}`)

	g.white.do(`{"type":"offer","kind":"draw"}`)
	g.black.awaitRoom(`{"offers":[{"kind":"draw","by":"white"}]}`)
	g.white.gets("no_offer", `{"type":"accept","kind":"draw"}`)
	g.play("g1f3")
	g.state().has(`{"offers":[{"kind":"draw"}]}`)
	g.play("b8c6")
	g.black.awaitRoom(`{"offers":[]}`)
	g.black.gets("no_offer", `{"type":"accept","kind":"draw"}`)

	g.white.do(`{"type":"offer","kind":"takeback"}`)
	g.black.do(`{"type":"accept","kind":"takeback"}`)
	g.white.awaitRoom(`{"offers":[],"game":{"turn":"white","moves":[{},{}]}}`)
	g.plies = 2

	g.white.do(`{"type":"offer","kind":"pause"}`)
	g.black.do(`{"type":"accept","kind":"pause"}`)
	g.white.awaitRoom(`{"paused":true,"game":{"clock":{"running":null}}}`)
	g.white.gets("not_playing", `{"type":"move","uci":"g1f3","ply":2}`)
	g.black.do(`{"type":"offer","kind":"resume"}`)
	g.white.do(`{"type":"accept","kind":"resume"}`)
	g.play("f1c4")

	g.black.do(`{"type":"offer","kind":"draw"}`)
	g.white.do(`{"type":"decline","kind":"draw"}`)
	g.white.do(`{"type":"offer","kind":"draw"}`)
	g.black.do(`{"type":"accept","kind":"draw"}`)
	g.white.awaitRoom(`{"score":{%q:0.5,%q:0.5},"game":{"result":{"winner":null,"reason":"agreement"}}}`, g.ann.id, g.bo.id)

	g.white.do(`{"type":"offer","kind":"rematch"}`)
	g.black.do(`{"type":"accept","kind":"rematch"}`)
	g.white.awaitRoom(`{"status":"playing","white":{"name":"Bo"},"black":{"name":"Ann"}}`)
	g.white.gets("stale_game", `{"type":"resign","game":%q}`, g.id)
	g.white.do(`{"type":"abort"}`)
	g.black.awaitRoom(`{"score":{%q:0.5,%q:0.5},"game":{"result":{"winner":null,"reason":"aborted"}}}`, g.ann.id, g.bo.id)
}

func TestLeavingAbortsOrLoses(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	for moves, result := range map[string]string{
		"e2e4":      `{"winner":null,"reason":"aborted"}`,
		"e2e4 e7e5": `{"winner":"black","reason":"abandoned"}`,
	} {
		g := n.startGame("")
		g.play(moves)
		g.white.do(`{"type":"leave"}`)
		g.black.awaitRoom(`{"white":null,"game":{"white":{"name":"Ann"},"result":` + result + `}}`)
	}
}

func TestAnAbsentPlayerIsAnnouncedAndCanBeClaimedAgainst(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.Grace = 300 * time.Millisecond
		n := startNode(t, config)
		g := n.startGame(blitzClock)
		g.play("e2e4 e7e5")
		seq := g.state().number("seq")
		g.white.gets("too_early", `{"type":"claim","kind":"win"}`)

		g.black.drop()
		g.white.awaitRoom(`{"seq":%d,"status":"playing","black":{"online":false}}`, seq).number("room.black.claimableInMs")
		g.black = g.bo.join(g.room)
		g.white.awaitRoom(`{"seq":%d,"black":{"online":true}}`, seq)
		g.white.gets("too_early", `{"type":"claim","kind":"win"}`)

		g.black.drop()
		eventually(t, "the grace is over", func() bool { return g.state().matches(`{"black":{"claimableInMs":0}}`) })
		g.state().has(`{"status":"playing"}`)
		g.white.do(`{"type":"claim","kind":"win"}`)
		g.white.awaitRoom(`{"game":{"result":{"winner":"white","reason":"abandoned"}}}`)

		n.player("Cy").join(g.room).do(`{"type":"sit"}`)
		g.white.awaitRoom(`{"status":"playing","black":{"name":"Cy"},"game":{"moves":[]}}`)
	})
}

func TestAFlagFallsWithNobodyConnected(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		g := startNode(t, config).startGame(`,"clock":{"initialMs":1000,"incrementMs":0}`)
		g.play("e2e4 e7e5")
		g.white.drop()
		g.black.drop()
		// This list is read from the store alone, so asking for it does not wake the room.
		eventually(t, "the game has ended", func() bool {
			return g.ann.get("/api/v1/me/games").matches(`{"ended":[{"result":{"winner":"black","reason":"timeout"}}]}`)
		})
	})
}

func TestTheComputerPlaysInARoomLikeAnyOther(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		ann := startNode(t, config).player("Ann")
		room := ann.create(`{"color":"black","computer":{"depth":1},"fen":"1Q6/8/8/2R3K1/8/8/8/k7 w"}`).
			has(`{"private":true,"white":{"computer":true,"online":true},"black":{"name":"Ann"}}`)
		ann.join(room.text("name")).awaitRoom(`{"game":{"moves":[{"uci":"c5a5"}],"result":{"reason":"checkmate"}}}`)
	})
}

func TestOnlyItsDirectorStepsAnExhibition(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	room := ann.create(`{"exhibition":{"white":{"level":1},"black":{"level":2}},"paceMs":10000}`).
		has(`{"private":false,"exhibition":{"director":%q,"paceMs":10000}}`, ann.id).text("name")
	director, guest := ann.join(room), n.player("Bo").join(room)
	guest.gets("not_allowed", `{"type":"direct","kind":"pause"}`)
	guest.gets("room_full", `{"type":"sit"}`)
	director.do(`{"type":"direct","kind":"pause"}`)
	plies := guest.awaitRoom(`{"paused":true}`).length("room.game.moves")
	director.do(`{"type":"direct","kind":"step"}`)
	guest.await(`{"type":"move","ply":%d}`, plies+1)
}

func TestChat(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startGame("")
		seq := g.state().number("seq")
		coach, other := n.player("Coach").join(g.room), n.anonymous().join(g.room)

		coach.do(`{"type":"chat","text":"play e4"}`)
		other.await(`{"type":"chat","name":"Coach","text":"play e4","spectator":true}`)
		const hello = `{"type":"chat","id":"c","text":" <b>hello</b> "}`
		g.white.exchange(hello).has(`{"type":"ok"}`)
		g.white.exchange(hello).has(`{"type":"ok"}`)
		g.black.do(`{"type":"chat","text":"."}`)
		late := g.bo.join(g.room)
		for _, k := range []*testSocket{g.white, g.black, coach, late} {
			k.await(`{"type":"chat","id":"c","player":%q,"name":"Ann","text":"<b>hello</b>","spectator":false}`, g.ann.id)
			k.await(`{"type":"chat","name":"Bo","text":"."}`)
			if said := k.count(`{"type":"chat","name":"Ann"}`); said != 1 {
				t.Errorf("Ann's line came %d times", said)
			}
			if k != coach && k.count(`{"name":"Coach"}`) > 0 {
				t.Error("a player heard a spectator during the game")
			}
		}

		g.white.gets("bad_request", `{"type":"chat","text":"  "}`)
		g.white.gets("too_large", `{"type":"chat","text":%q}`, strings.Repeat("é", 301))
		g.white.do(`{"type":"chat","text":%q}`, strings.Repeat("😀", 300))
		g.state().has(`{"seq":%d}`, seq)
	})
}

func TestChatCanBeTurnedOff(t *testing.T) {
	t.Parallel()
	g := startNode(t, Config{NoChat: true}).startGame("")
	g.white.gets("not_allowed", `{"type":"chat","text":"hello"}`)
	g.ann.get("/api/v1/config").is(http.StatusOK, `{"chat":false}`)
}

func TestASocketCanAskForTheCountOfSpectatorsAlone(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	ann.create(`{"name":"r"}`)
	plain, brief := ann.join("r"), ann.open(roomPath("r")+"/ws?brief=1")
	brief.awaitRoom(`{"spectators":0}`)
	n.anonymous().join("r")
	plain.awaitRoom(`{"spectators":1}`)
	brief.await(`{"type":"spectators","spectators":1}`)
}
