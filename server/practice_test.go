package server

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func progressPath(of testClient) string { return "/api/v1/players/" + of.id + "/progress" }

func (c testClient) nextPuzzle(theme string) doc {
	c.node.t.Helper()
	return c.post("/api/v1/practice/next", `{"theme":%q}`, theme).is(http.StatusOK, `{}`)
}

// takeStep sends more fields of a step in the puzzle of an earlier answer.
func (c testClient) takeStep(in doc, fields string) testResponse {
	path := fmt.Sprintf("/api/v1/practice/puzzles/%d/steps", in.number("dealt.number"))
	return c.request(http.MethodPost, path, fmt.Sprintf(`{"ply":%d,%s}`, in.length("dealt.puzzle.moves"), fields))
}

// awaitMistakes waits until all of c's games have been examined.
func (c testClient) awaitMistakes() (count doc) {
	c.node.t.Helper()
	eventually(c.node.t, "the games are examined", func() bool {
		count = c.get(progressPath(c)).is(http.StatusOK, `{}`)
		return !count.matches(`{"puzzles":{"mistakes":{"examining":true}}}`)
	})
	return count
}

// storeReview gives a game of missedFoolsMate a review that practice has never heard of, as the
// release would have left one. It spares these tests the engine.
func (n *testNode) storeReview(id string) {
	n.t.Helper()
	game := n.anonymous().get("/api/v1/games/"+id).is(http.StatusOK, `{}`)
	verdict := jsonf(`{"initialFen":%q,"moves":[{"uci":"f2f3"},{"uci":"e7e5","fen":%q},{"uci":"g2g4"},{"uci":"d7d6","color":"black","mark":"blunder"}]}`,
		game.text("initialFen"), game.text("moves.1.fen"))
	must(n.t, n.beside().Store.PutReview(n.t.Context(), id, []byte(verdict)))
}

func (c testClient) readReview(game string) {
	c.node.t.Helper()
	c.get("/api/v1/games/" + game + "/review").hasStatus(http.StatusOK)
}

// In missedFoolsMate, Black's second move should have been Qh4#.
const missedFoolsMate = "f2f3 e7e5 g2g4 d7d6"

func TestAMistakeOutlivesItsGameAndTheServer(t *testing.T) {
	onEachStore(t, func(t *testing.T, config Config) {
		n := startNode(t, config)
		g := n.startGame("")
		g.play(missedFoolsMate)
		g.white.do(`{"type":"resign"}`)
		n.storeReview(g.id)
		g.bo.nextPuzzle("mistakes").has(`{"dealt":null}`)
		for _, reader := range []testClient{n.anonymous(), g.ann, g.bo} {
			reader.readReview(g.id)
			g.bo.awaitMistakes().has(`{"puzzles":{"mistakes":{"due":1}}}`)
		}
		g.ann.awaitMistakes().has(`{"puzzles":{"mistakes":{"due":0}}}`)
		const source = `"dealt":{"number":1,"source":{"game":%q,"ply":4,"played":{"san":"d6"}},"puzzle":{"solver":"black","mateIn":1}}`
		g.bo.nextPuzzle("mistakes").has(`{"opponent":{"name":"Ann"},`+source+`}`, g.id)

		_, err := n.beside().Store.PruneGames(t.Context(), time.Now().Add(time.Hour))
		must(t, err)
		must(t, n.stop())
		bo := g.bo.via(startNode(t, config))
		bo.get("/api/v1/games/"+g.id).fails(http.StatusNotFound, "game_not_found")
		again := bo.nextPuzzle("mistakes").has(`{`+source+`}`, g.id)
		omits(t, bo.takeStep(again, `"hint":1`).raw, "opponent")
		bo.takeStep(again, `"move":"Qh4"`).is(http.StatusOK, `{"summary":{"mended":1,"mistakes":{"due":0,"later":0}}}`)
	})
}

func TestOnOneDeviceOnlyTheSideWithTheOwnersNameIsTheirs(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	for names, due := range map[string]int{`{"white":"Kit"}`: 1, `{"white":"Kit","black":"ann"}`: 1, `{"black":"Kit"}`: 0, `{}`: 0} {
		ann := n.player("Ann")
		room := ann.create(`{"sameDevice":true,"names":` + names + `}`)
		board := ann.join(room.text("name"))
		for ply, uci := range strings.Fields(missedFoolsMate) {
			board.do(`{"type":"move","uci":%q,"ply":%d}`, uci, ply)
		}
		board.do(`{"type":"resign"}`)
		n.storeReview(room.text("game.id"))
		ann.readReview(room.text("game.id"))
		ann.awaitMistakes().has(`{"puzzles":{"mistakes":{"due":%d}},"games":{"played":1,"won":0,"lost":0}}`, due)
	}
}

func TestPuzzlesNeedNoHelpFromTheEngine(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	n.host("Coach").sets(`{"engineHelp":false}`)
	ann := n.player("Ann")
	n.anonymous().post("/api/v1/practice/next", `{}`).fails(http.StatusUnauthorized, "unauthorized")
	mentions(t, ann.post("/api/v1/practice/next", `{"theme":"forks"}`).fails(http.StatusBadRequest, "bad_request"), "forks")
	ann.post("/api/v1/practice/puzzles/1/steps", `{"hint":1}`).fails(http.StatusConflict, "stale_puzzle")

	dealt := ann.nextPuzzle("mateIn2") // It has one right move, where a mate in one may have two.
	ann.takeStep(dealt, `"move":"Kz9"`).fails(http.StatusBadRequest, "illegal_move")
	right := ann.takeStep(dealt, `"hint":3`).is(http.StatusOK, `{}`).text("dealt.puzzle.hint.move.uci")
	wrong := dealt.text("dealt.puzzle.legal.0")
	if wrong == right {
		wrong = dealt.text("dealt.puzzle.legal.1")
	}
	// A position in the request is not looked at.
	ann.takeStep(dealt, jsonf(`"move":%q,"fen":"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"`, wrong)).is(http.StatusOK,
		`{"dealt":{"wrong":{"move":{"uci":%q}},"puzzle":{"fen":%q,"missed":true}}}`, wrong, dealt.text("dealt.puzzle.fen"))
}

func rowsOf(t *testing.T, r testResponse) (rows []map[string]string) {
	t.Helper()
	mentions(t, r.hasStatus(http.StatusOK).header.Get("Content-Disposition"), "attachment", ".csv")
	table, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(r.raw, "\ufeff"))).ReadAll()
	must(t, err)
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, heading := range table[0] {
			row[heading] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestProgressIsForThePlayerAndTheHosts(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{})
	coach, ann, bo := n.host("Coach"), n.player("=1+1;@Ann"), n.player("Bo, Zoë")
	n.player("Guest")
	for _, member := range []testClient{ann, bo} {
		coach.request(http.MethodPut, membersPath+"/"+member.id, "").is(http.StatusCreated, `{}`)
	}
	startGameOf(ann, bo, "").play(foolsMate)
	startGameOf(ann, bo, "").white.do(`{"type":"abort"}`)
	coach.ratedWin(bo, ann)
	coach.awaitRating(bo, `{"value":%d}`, firstWin)
	mate := bo.nextPuzzle("mateIn1")
	bo.takeStep(mate, jsonf(`"move":%q`, bo.takeStep(mate, `"hint":3`).is(http.StatusOK, `{}`).text("dealt.puzzle.hint.move.uci")))

	coach.sets(`{"publicRatings":true}`)
	for _, path := range []string{progressPath(bo), progressPath(bo) + ".csv"} {
		ann.get(path).fails(http.StatusForbidden, "not_allowed")
	}
	ann.get(hostAPI+"/progress.csv").fails(http.StatusForbidden, "not_host")
	coach.get("/api/v1/players/nobody/progress").fails(http.StatusNotFound, "player_not_found")
	for _, reader := range []testClient{bo, coach} {
		reader.get(progressPath(bo)).is(http.StatusOK,
			`{"rating":{"value":%d},"games":{"played":1,"won":1,"lost":0,"recent":[{}]},"puzzles":{"tried":1,"solved":1,"unaided":0,"stars":1,"curve":[{}]}}`, firstWin)
	}

	var got []string
	for _, row := range append(rowsOf(t, coach.get(hostAPI+"/progress.csv")), rowsOf(t, bo.get(progressPath(bo)+".csv"))...) {
		got = append(got, strings.Join([]string{row["Name"], row["Club rating"], row["Won"], row["Lost"], row["Puzzles solved"], row["mateIn1 tried"]}, "|"))
	}
	slices.Sort(got)
	if want := []string{"'=1+1;'@Ann|1338|0|1|0|0", "Bo, Zoë|1662|1|0|1|1", "Bo, Zoë|1662|1|0|1|1"}; !slices.Equal(got, want) {
		t.Errorf("the rows are %q, want %q", got, want)
	}
}
