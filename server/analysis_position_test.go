package server

import (
	"bufio"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// ask builds an API path from a route and its parameters, as name and value in turn.
func ask(route string, params ...string) string {
	values := url.Values{}
	for pair := range slices.Chunk(params, 2) {
		values.Set(pair[0], pair[1])
	}
	return "/api/v1/" + route + "?" + values.Encode()
}

const (
	mateInTwoFEN = "3K2R1/n3r3/5P1P/8/n7/pp6/kp6/3Q4 b - - 0 1"
	matedFEN     = "1Q6/8/8/R5K1/8/8/8/k7 b - - 0 1"
	smallFEN     = "4k3/2p5/3n4/1P6/8/2N5/8/4K3 w - - 0 1"
)

func TestPositionService(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()

	got := c.get(ask("position", "moves", "e4 e7e5 nf3 Nc6 Bb5")).is(http.StatusOK, `{
		"fen":"r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3","turn":"black","check":false,"result":null,
		"moves":[{"uci":"e2e4"},{"san":"e5"},{"san":"Nf3"},{},{"check":false}],"opening":{"eco":"C60"}}`)
	if got.length("legal") != 30 {
		t.Errorf("the legal moves are %v", got.at("legal"))
	}
	c.get(ask("position", "fen", "1Q6/8/8/R5K1/8/8/8/k7_b")).is(http.StatusOK,
		`{"fen":%q,"legal":[],"check":true,"result":{"winner":"white","reason":"checkmate"}}`, matedFEN)
	c.get(ask("position", "moves", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8")).is(http.StatusOK, `{"result":{"winner":null,"reason":"threefold"}}`)
	c.get(ask("position", "moves", "e4 --")).is(http.StatusOK, `{"turn":"white","moves":[{},{"uci":"0000","san":"--"}]}`)
	c.get(ask("position", "fen", "k7/8/8/8/8/8/8/5KR1 w K", "variant", "chess960", "moves", "O-O")).
		is(http.StatusOK, `{"moves":[{"uci":"f1g1","fen":"k7/8/8/8/8/8/8/5RK1 b - - 1 1"}]}`)

	mentions(t, c.get(ask("position", "fen", "8/8/8/3q4/8/8/4R3/8 w")).fails(http.StatusBadRequest, "bad_position"), "king")
	c.get(ask("position", "fen", "")).fails(http.StatusBadRequest, "bad_position")
	c.get(ask("position", "variant", "atomic")).fails(http.StatusBadRequest, "bad_request")
	mentions(t, c.get(ask("position", "moves", "e4 e4")).fails(http.StatusBadRequest, "illegal_move"), "move 2", `"e4"`)
	c.get(ask("position", "fen", "k7/4P3/8/8/8/8/8/K7 w", "moves", "e8")).is(http.StatusBadRequest, `{"error":{"detail":"needs_promotion"}}`)
	c.get(ask("position", "moves", strings.Repeat("-- ", 2001))).fails(http.StatusRequestEntityTooLarge, "too_large")
}

func TestAParameterThatDoesNotDecodeIsNotTakenAsAbsent(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()

	for _, path := range []string{
		"position?fen=k7/8/8/8/8/8/8/K6R_w_-_-;D1", "position?moves=e4;e5", "bestmove?fen=100%", "lobby?cursor=%zz",
	} {
		mentions(t, c.get("/api/v1/"+path).fails(http.StatusBadRequest, "bad_request"), "query")
	}
}

func TestBestMove(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()

	c.get(ask("bestmove", "fen", mateInTwoFEN, "depth", "3")).is(http.StatusOK,
		`{"uci":"a7c6","san":"Nc6+","score":{"mate":2},"pv":["a7c6","d8c8","a4b6"],"depth":3,"fromCache":false,"inOpeningBook":false}`)
	c.get(ask("bestmove", "fen", mateInTwoFEN, "moves", "Nc6+")).is(http.StatusOK, `{"score":{"mate":-1},"depth":4}`)
	c.get(ask("bestmove", "moves", "e4")).is(http.StatusOK, `{"inOpeningBook":true}`)
	c.get(ask("bestmove", "moves", "e4", "book", "false")).is(http.StatusOK, `{"inOpeningBook":false,"depth":4}`)

	minimax := c.get(ask("bestmove", "algorithm", "minimax", "depth", "3")).is(http.StatusOK, `{"nodes":9323,"depth":3,"inOpeningBook":false}`)
	alphaBeta := c.get(ask("bestmove", "algorithm", "alphabeta", "depth", "3")).is(http.StatusOK, `{"score":{"cp":%d}}`, minimax.number("score.cp"))
	if alphaBeta.number("nodes") >= minimax.number("nodes") {
		t.Errorf("alpha-beta visited %d nodes", alphaBeta.number("nodes"))
	}

	for _, depth := range []string{"0", "31", "-1", "four"} {
		mentions(t, c.get(ask("bestmove", "depth", depth)).fails(http.StatusBadRequest, "bad_request"), "depth", "1 to 30")
	}
	c.get(ask("bestmove", "algorithm", "magic")).fails(http.StatusBadRequest, "bad_request")
	c.get(ask("bestmove", "book", "maybe")).fails(http.StatusBadRequest, "bad_request")
	for _, route := range []string{"bestmove", "analysis", "search-tree"} {
		c.get(ask(route, "fen", matedFEN)).fails(http.StatusBadRequest, "game_over")
	}
}

func TestATextbookSearchOutOfTimeGivesTheDepthItReached(t *testing.T) {
	t.Parallel()
	got := startNode(t, Config{}).anonymous().get(ask("bestmove", "algorithm", "minimax", "depth", "30")).is(http.StatusOK, `{}`)
	if depth := got.number("depth"); depth < 1 || depth > 7 || got.length("pv") != depth {
		t.Errorf("got %s", got.raw)
	}
}

func TestNodesShareBestMoves(t *testing.T) {
	t.Parallel()
	config, path := storeConfigs["redis"](t), ask("bestmove", "fen", smallFEN)
	first := startNode(t, config).anonymous().get(path).is(http.StatusOK, `{"fromCache":false}`)
	startNode(t, config).anonymous().get(path).is(http.StatusOK, `{"fromCache":true,"uci":%q,"nodes":%d}`, first.text("uci"), first.number("nodes"))
}

func TestGridBoard(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{BasePath: "/club"}).anonymous()
	path := func(ranks, tail string) string {
		return "/chess/00000000000" + strings.ReplaceAll(ranks, "/", "00") + "00000000000" + tail
	}
	start := path("rnbqkbnr/pppppppp/--------/--------/--------/--------/PPPPPPPP/RNBQKBNR", "00000000000")
	got := c.get(start).is(http.StatusOK, `{"isCheck":false}`)
	if mentions(t, got.raw, `"71-61"`, `"71-51"`, `"87-66"`); got.length("legalMoves") != 20 || got.at("bestMove") != nil {
		t.Errorf("got %s", got.raw)
	}
	c.get(start+"?withBestMove=true").is(http.StatusOK, `{"inOpeningBook":true}`)

	mateInOne := path("-Q------/--------/--------/--R---K-/--------/--------/--------/k-------", "00000000000?withBestMove=true")
	got = c.get(mateInOne).is(http.StatusOK, `{"bestMove":"43-41","inOpeningBook":false,"fromCache":false}`)
	c.get(mateInOne).is(http.StatusOK, `{"fromCache":true,"nodesExplored":%d,"timeElapsed":%d}`, got.number("nodesExplored"), got.number("timeElapsed"))

	mated := path("-Q------/--------/--------/R-----K-/--------/--------/--------/k-------", "10000004341?withBestMove=true")
	omits(t, c.get(mated).is(http.StatusOK, `{"legalMoves":[],"isCheck":true}`).raw, "bestMove")
	mentions(t, c.get("/chess/0000").fails(http.StatusBadRequest, "bad_position"), "111")
}

// lineStream is an answer that is read line by line.
type lineStream struct {
	t      *testing.T
	lines  *bufio.Scanner
	hangUp func()
}

func (c testClient) stream(method, path, body string) lineStream {
	t := c.node.t
	t.Helper()
	ctx, hangUp := context.WithTimeout(t.Context(), 3*patience)
	t.Cleanup(hangUp)
	r, err := http.NewRequestWithContext(ctx, method, c.node.url+path, strings.NewReader(body))
	must(t, err)
	r.Header = c.header.Clone()
	response, err := c.node.web.Do(r) //nolint:bodyclose // Ending the context closes it.
	must(t, err)
	if h := response.Header; h.Get("Content-Type") != "application/x-ndjson" {
		t.Fatalf("no stream: %v %s", h, readResponse(t, response).raw)
	}
	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, 1<<20)
	return lineStream{t, lines, hangUp}
}

func (s lineStream) next() doc {
	s.t.Helper()
	if !s.lines.Scan() {
		s.t.Fatalf("the stream has ended: %v", s.lines.Err())
	}
	return parseDoc(s.t, s.lines.Bytes())
}

// after returns the first line that is not of a type.
func (s lineStream) after(skipped string) doc {
	s.t.Helper()
	for {
		if line := s.next(); line.text("type") != skipped {
			return line
		}
	}
}

func awaitIdleEngine(n *testNode) {
	n.t.Helper()
	eventually(n.t, "the engine is idle", func() bool {
		return n.backend.Searches.Stats() == searchpool.Stats{} && n.reviews.Stats() == review.Stats{}
	})
}

func TestLiveAnalysisDeepensUntilTheClientGoes(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	s := n.anonymous().stream(http.MethodGet, ask("analysis", "moves", "e4 e5 Nf3 Qh4 a3"), "")
	for depth := 0; depth < 5; {
		line := s.next().has(`{"type":"lines","lines":[{},{},{}]}`)
		if line.number("depth") <= depth || line.number("lines.0.score.cp") > line.number("lines.2.score.cp") {
			t.Fatalf("after depth %d came %s", depth, line.raw)
		}
		depth = line.number("depth")
		mentions(t, line.text("lines.0.moves.0.fen"), " w ")
	}
	s.hangUp()
	start := time.Now()
	awaitIdleEngine(n)
	if time.Since(start) > 10*time.Second { // Left alone, it would search for 20 s.
		t.Error("the search went on without its client")
	}
}

func TestLiveAnalysisEnds(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	s := n.anonymous().stream(http.MethodGet, ask("analysis", "fen", "k7/8/1K6/8/8/8/8/7R b", "lines", "2"), "")
	s.next().has(`{"lines":[{"score":{"mate":1},"moves":[{"san":"Kb8"},{"san":"Rh8#"}]}]}`)
	s.hangUp()

	s = n.anonymous().stream(http.MethodGet, ask("analysis", "fen", "1Q6/8/8/2R3K1/8/8/8/k7 w", "lines", "1"), "")
	s.next().has(`{"lines":[{"score":{"mate":1},"win":97.5,"moves":[{"san":"Ra5#"}]}]}`)
	s.after("lines").has(`{"type":"done"}`)

	s = n.anonymous().stream(http.MethodGet, ask("analysis"), "")
	n.drain()
	s.after("lines").has(`{"type":"error","error":{"code":"unavailable"}}`)
}

func TestAFullQueueRefusesAnalysisAndNotGamesOrReviews(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	pool, ann := n.backend.Searches, n.player("Ann")
	ctx, release := context.WithCancel(t.Context())
	defer release()
	for refused := make(chan error, 1); len(refused) == 0; {
		before := pool.Stats()
		go func() {
			err := pool.Run(ctx, time.Hour, func(context.Context) error { <-ctx.Done(); return nil })
			if ctx.Err() == nil {
				refused <- err
			}
		}()
		eventually(t, "the work is queued or refused", func() bool { return pool.Stats() != before || len(refused) > 0 })
	}
	mentions(t, ann.get(ask("bestmove")).fails(http.StatusServiceUnavailable, "unavailable"), "busy")
	ann.get(ask("analysis")).fails(http.StatusServiceUnavailable, "unavailable")
	ann.stream(http.MethodPost, "/api/v1/review", `{"moves":["e4"]}`).after("progress").has(`{"type":"review"}`)
	ann.get(ask("position")).is(http.StatusOK, `{"turn":"white"}`)

	room := ann.create(`{"color":"black","computer":{"level":1}}`).text("name")
	ann.join(room)
	eventually(t, "the game's search is queued", func() bool { return pool.Stats().QueuedGames == 1 })
	release()
	eventually(t, "the computer moves", func() bool { return ann.get(roomPath(room)).matches(`{"game":{"turn":"black"}}`) })
}

func TestSearchTree(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()
	tree := c.get(ask("search-tree", "fen", smallFEN, "open", "2")).is(http.StatusOK, `{"depth":2,"algorithm":"alphabeta",
		"node":{"fen":%q,"turn":"white","alpha":null,"beta":null,"branches":13}}`, smallFEN)
	tree.has(`{"searches":{"minimax":{"score":{"cp":%[1]d}},"ordered":{"score":{"cp":%[1]d}},"alphabeta":{"nodes":%d}}}`,
		tree.number("node.score.cp"), tree.number("node.nodes"))

	sum := 0
	for i := range tree.length("node.evaluation.terms") {
		sum += tree.number("node.evaluation.terms." + strconv.Itoa(i) + ".cp")
	}
	tree.has(`{"node":{"evaluation":{"cp":%d}}}`, sum)

	// The first child in which a branch was cut, opened by its path.
	i := slices.IndexFunc(valueAt[[]any](tree, "node.children"), func(child any) bool { return child.(map[string]any)["cutoff"] != nil })
	child := "node.children." + strconv.Itoa(i)
	path := tree.text(child + ".uci")
	opened := c.get(ask("search-tree", "fen", smallFEN, "path", path)).is(http.StatusOK,
		`{"node":{"uci":%q,"turn":"black","bound":"atMost","cutoff":%q}}`, path, tree.text(child+".cutoff"))
	mentions(t, opened.text("node.cutoff"), "White is already sure of")
	leaf, cut := "node.children.0", "node.children."+strconv.Itoa(opened.number("node.branches")-1)
	if opened.number(leaf+".score.cp") != opened.number(leaf+".evaluation.cp") || opened.at(cut+".cut") != true || opened.at(cut+".score") != nil {
		t.Errorf("got %s", opened.raw)
	}
	omits(t, c.get(ask("search-tree", "fen", smallFEN, "algorithm", "minimax", "open", "2")).is(http.StatusOK, `{}`).raw, `"cut`, `"bound"`)

	c.get(ask("search-tree", "fen", smallFEN, "depth", "1", "path", "e1e2 e8e7")).fails(http.StatusBadRequest, "bad_request")
	c.get(ask("search-tree", "path", "e2e5")).fails(http.StatusBadRequest, "illegal_move")
	c.get(ask("search-tree", "depth", "4")).fails(http.StatusBadRequest, "bad_request")
	if nodes := strings.Count(c.get(ask("search-tree", "algorithm", "minimax", "depth", "3", "open", "3")).raw, `"fen"`); nodes != 421 {
		t.Errorf("a tree too large to send whole has %d nodes, want two levels", nodes)
	}
}

func TestAHintIsOnlyForThePlayerAgainstTheComputer(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	ann := n.player("Ann")
	room := ann.create(`{"color":"black","computer":{"level":1},"fen":%q}`, mateInTwoFEN)
	hint := "/api/v1/games/" + room.text("game.id") + "/hint"
	ann.get(hint).is(http.StatusOK, `{"ply":0,"move":{"uci":"a7c6","san":"Nc6+"}}`)
	n.player("Bo").get(hint).fails(http.StatusForbidden, "not_allowed")
	n.anonymous().get(hint).fails(http.StatusUnauthorized, "unauthorized")
	ann.join(room.text("name")).do(`{"type":"resign"}`)
	ann.get(hint).fails(http.StatusForbidden, "not_allowed")

	people := startGameOf(ann, n.player("Cy"), "")
	ann.get("/api/v1/games/"+people.id+"/hint").fails(http.StatusForbidden, "not_allowed")
	ann.get("/api/v1/games/nothing/hint").fails(http.StatusNotFound, "game_not_found")
}
