package server

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

func TestPGNIsListedOpenedAndExported(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()
	file, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		"[White \"Zoë\"]\r\n{Hello} 1. e4! {[%clk 0:03:00]} e5 ({Or} 1... c5 2. Nf3 (2. --)) 1-0\r\n\r\n[White \"Bo\"]\r\n1. e4 Nf9 *\r\n1. d4")
	must(t, err)
	list := c.request(http.MethodPost, "/api/v1/pgn/games", file).is(http.StatusOK, `{"games":[
		{"number":1,"tags":[{"name":"White","value":"Zoë"}],"result":"1-0","plies":2},
		{"number":2,"tags":[{"value":"Bo"}],"error":{"line":5,"token":"Nf9","message":"game 2, line 5, at \"Nf9\": illegal move"}},
		{"number":3,"tags":[],"result":"*","plies":1}]}`)

	text := list.text("games.0.pgn")
	tree := c.request(http.MethodPost, "/api/v1/pgn/tree", text).is(http.StatusOK, `{"variant":"standard","result":"1-0","comments":["Hello"],"moves":[
		{"uci":"e2e4","fen":"rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1","nags":[1],"comments":["[%clk 0:03:00]"]},
		{"san":"e5","variations":[[{"san":"c5","before":["Or"]},{"san":"Nf3","variations":[[{"uci":"0000"}]]}]]}]}`)
	c.request(http.MethodPost, "/api/v1/pgn/export", tree.raw).is(http.StatusOK, `{"pgn":%q}`, text)
	mentions(t, c.post("/api/v1/pgn/export", `{"moves":[{"san":"d4"}]}`).text("pgn"), "\n1. d4 *\n")
}

func TestALargePGNFileIsListedWhole(t *testing.T) {
	t.Parallel()
	file := strings.Repeat("1. e4 {"+strings.Repeat("word ", 200)+"} *\n", 300)
	got := startNode(t, Config{}).anonymous().request(http.MethodPost, "/api/v1/pgn/games", file).is(http.StatusOK, `{}`)
	if got.length("games") != 300 || got.number("games.299.number") != 300 {
		t.Errorf("%d games were listed", got.length("games"))
	}
}

func TestPGNRefusals(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()
	const bad, large = http.StatusBadRequest, http.StatusRequestEntityTooLarge
	for _, r := range []struct {
		route, body string
		status      int
		code, cause string
	}{
		{"games", "", bad, "bad_pgn", "no game"},
		{"games", "Dear Ann,", bad, "bad_pgn", "no game"},
		{"games", strings.Repeat("*\n", 20_001), large, "too_large", "20000 games"},
		{"tree", "", bad, "bad_pgn", "no game"},
		{"tree", "1. e5", bad, "bad_pgn", `line 1, at "e5"`},
		{"tree", strings.Repeat("-- ", 20_001), large, "too_large", "20000 moves"},
		{"export", `{"moves":[{"uci":"e2e5"}]}`, bad, "illegal_move", "e2e5"},
		{"export", `{"moves":[{"uci":"e2e4","nags":[256]}]}`, bad, "bad_pgn", "256"},
		{"export", `{"result":"2-0"}`, bad, "bad_pgn", "result"},
		{"export", `{"moves":[` + strings.Repeat("0,", 300_000) + `0]}`, large, "too_large", "values"},
		{"export", `{"moves":[{"variations":[[` + strings.Repeat("{},", 40_000) + `{}]]}]}`, large, "too_large", "40000 moves"},
		{"export", `{"initialFen":"8/8"}`, bad, "bad_position", ""},
		{"export", `{"moves":` + strings.Repeat(`[{"san":"e4","variations":[`, 66) + strings.Repeat(`]}]`, 66) + `}`, large, "too_large", "nested"},
	} {
		mentions(t, c.request(http.MethodPost, "/api/v1/pgn/"+r.route, r.body).fails(r.status, r.code), r.cause)
	}

	// The length alone brings the refusal, before any of the file is sent.
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.node.url+"/api/v1/pgn/games", strings.NewReader(strings.Repeat(" ", maxPGNFile+1)))
	must(t, err)
	r.Header.Set("Expect", "100-continue")
	web := &http.Client{Transport: &http.Transport{ExpectContinueTimeout: patience, DisableKeepAlives: true}}
	response, err := web.Do(r)
	must(t, err)
	defer response.Body.Close()
	readResponse(t, response).fails(large, "too_large")
}

// Not parallel: beside the engine's tests on a busy machine, the last of the class would wait out its turn.
func TestAClassOf30LoadsItsGamesAtOnce(t *testing.T) {
	n := startNode(t, Config{})
	game := strings.Join(randomgame.Moves(1, 120), " {[%clk 0:03:00]} ") + " *\n\n"
	var class sync.WaitGroup
	for range 30 {
		class.Go(func() {
			c := n.anonymous()
			text := c.request(http.MethodPost, "/api/v1/pgn/games", strings.Repeat(game, 30)).hasStatus(http.StatusOK).text("games.29.pgn")
			tree := c.request(http.MethodPost, "/api/v1/pgn/tree", text).hasStatus(http.StatusOK)
			c.request(http.MethodPost, "/api/v1/pgn/export", tree.raw).is(http.StatusOK, `{"pgn":%q}`, text)
		})
	}
	class.Wait()
}

func TestPGNInNamedLettersIsAnsweredInEnglish(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()
	const file = "[White \"Sf3\"]\n1. Sf3 {Sc3} Sf6 *\n\n1. Nf3 *"
	c.request(http.MethodPost, "/api/v1/pgn/games", file).is(http.StatusOK,
		`{"games":[{"error":{"line":2,"token":"Sf3","key":"pgn.foreignLetters"}},{"plies":1}]}`)
	list := c.request(http.MethodPost, "/api/v1/pgn/games?letters=K+D+T+L+S", file).is(http.StatusOK, `{"games":[
		{"tags":[{"value":"Sf3"}],"plies":2},
		{"error":{"line":4,"token":"Nf3","key":"pgn.otherLetters","args":{"letters":"K D T L S"}}}]}`)
	mentions(t, list.text("games.0.pgn"), "1. Nf3 {Sc3} 1... Nf6 *")
	c.request(http.MethodPost, "/api/v1/pgn/tree?letters=K,D,T,L,S", file).is(http.StatusOK, `{"moves":[{"san":"Nf3"},{"san":"Nf6"}]}`)
	mentions(t, c.request(http.MethodPost, "/api/v1/pgn/games?letters=de", file).fails(http.StatusBadRequest, "bad_pgn"), "five different")
}
