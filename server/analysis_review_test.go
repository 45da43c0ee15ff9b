package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/server/internal/learn"
)

func TestAGameIsReviewedOnceItHasEnded(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g, anyone := n.startGame(""), n.anonymous()
		path := "/api/v1/games/" + g.id + "/review"
		g.play("f2f3 e7e5 g2g4")
		anyone.post(path, "").fails(http.StatusConflict, "game_running")
		g.play("d8h4")
		anyone.get(path).fails(http.StatusNotFound, "review_not_found")
		anyone.get(path+"/pgn").fails(http.StatusNotFound, "review_not_found")

		// One of two who asked goes, and the other still gets it.
		leaver := anyone.stream(http.MethodPost, path, "")
		leaver.next().has(`{"type":"progress","total":5}`)
		stayer := anyone.stream(http.MethodPost, path, "")
		leaver.hangUp()
		const review = `{"white":{"blunders":1},"black":{"blunders":0},"moves":[{},{},
			{"san":"g4","color":"white","mark":"blunder","reason":"allows mate in 1","score":{"mate":-1},"refutation":[{"uci":"d8h4"}]},
			{"san":"Qh4#","score":{"mate":0},"win":2.5,"accuracy":100,"best":true}]}`
		stayer.after("progress").has(`{"type":"review","review":` + review + `}`)

		must(t, n.stop())
		anyone = startNode(t, config).anonymous()
		anyone.get(path).is(http.StatusOK, review)
		anyone.stream(http.MethodPost, path, "").next().has(`{"type":"review"}`)

		download := anyone.get(path + "/pgn").hasStatus(http.StatusOK)
		mentions(t, download.header.Get("Content-Disposition"), "attachment", "-review.pgn")
		mentions(t, strings.Join(strings.Fields(download.raw), " "),
			`[White "Ann"]`, `[Annotator "Chessroom"]`, "2. g4 $4 {[%eval #-1] Blunder: g4 allows mate in 1.", "was better.} (2. ", "Qh4# 0-1")
		anyone.request(http.MethodPost, "/api/v1/pgn/tree", download.raw).is(http.StatusOK, `{"moves":[{},{},{"nags":[4]},{}]}`)
	})
}

func TestAReviewThatNobodyWaitsForStops(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	g := n.startGame("")
	g.play("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 h2h3 h7h6 a3a4 a6a5 b3b4 b6b5 c3c4 c6c5 d3d4 d6d5 h3h4 h6h5 f2f3 e7e5 g2g4 d8h4 h1h4")
	g.white.do(`{"type":"resign"}`)
	path := "/api/v1/games/" + g.id + "/review"
	n.anonymous().stream(http.MethodPost, path, "").hangUp()
	awaitIdleEngine(n)
	n.anonymous().get(path).fails(http.StatusNotFound, "review_not_found")
}

func TestAnImportedGameIsReviewedAndItsMistakeRetried(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()
	const fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 30"
	last := c.stream(http.MethodPost, "/api/v1/review", jsonf(`{"fen":%q,"moves":["Kf2"],"tags":[{"name":"Result","value":"1-0"}]}`, fen)).
		after("progress").has(`{"review":{"initialFen":%q,"score":{"mate":1},"black":{"accuracy":null},
			"moves":[{"reason":"misses mate in 1","better":{"moves":[{"uci":"a1a8"}]}}]}}`, fen)
	mentions(t, strings.Join(strings.Fields(last.text("pgn")), " "), `[FEN "`+fen, "(30. Ra8#) 1-0")

	omits(t, c.get(ask("attempt", "fen", fen, "move", "Ra8")).is(http.StatusOK, `{"best":true,"drop":0}`).raw, "mark")
	c.get(ask("attempt", "fen", fen, "move", "a1a2")).is(http.StatusOK, `{"reason":"misses mate in 1"}`).text("mark")
	c.get(ask("attempt", "fen", fen)).fails(http.StatusBadRequest, "illegal_move")
	c.post("/api/v1/review", `{"moves":["e5"]}`).fails(http.StatusBadRequest, "illegal_move")
	c.post("/api/v1/review", `{"moves":"e4"}`).fails(http.StatusBadRequest, "bad_request")
}

// longReview is the body of a review that lasts for as long as any test waits for it.
func longReview(t *testing.T, seed int) string {
	body, err := json.Marshal(learn.ReviewRequest{Moves: randomgame.Moves(uint64(seed), 300)})
	must(t, err)
	return string(body)
}

func TestReviewsInFlightAreBounded(t *testing.T) {
	t.Parallel()
	c, game := startNode(t, Config{NoRateLimits: true}).anonymous(), longReview(t, 0)
	for range 192 {
		c.stream(http.MethodPost, "/api/v1/review", game).next().has(`{"type":"progress"}`)
	}
	c.post("/api/v1/review", game).is(http.StatusServiceUnavailable, `{"error":{"key":"server.busy"}}`)
}

func TestOneCallerCannotFillTheQueue(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann, bo := n.player("Ann"), n.player("Bo")
	var anns []lineStream
	for i := range 16 {
		anns = append(anns, ann.stream(http.MethodPost, "/api/v1/review", longReview(t, i)))
	}
	ann.post("/api/v1/review", `{"moves":["e4"]}`).fails(http.StatusTooManyRequests, "rate_limited")

	running, place := n.reviews.Stats().Running, `{"type":"progress","done":0,"total":2,"place":1}`
	if running == len(anns) {
		t.Skip("this machine has a core for each review")
	}
	first := bo.stream(http.MethodPost, "/api/v1/review", `{"moves":["e4"]}`)
	first.next().has(place)
	first.hangUp()
	reloaded := bo.stream(http.MethodPost, "/api/v1/review", `{"moves":["e4"]}`)
	reloaded.next().has(place)
	for _, s := range anns[:running] {
		s.hangUp()
	}
	reloaded.after("progress").has(`{"type":"review"}`)
}
