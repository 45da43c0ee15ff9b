package server

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestTheEncodingOfAFileIsThePersonsChoice(t *testing.T) {
	t.Parallel()
	const file = "[White \"\xc8\xe2\xe0\xed\xee\xe2\"]\n\n1. e4 *"
	c := startNode(t, Config{}).anonymous()
	c.request(http.MethodPost, "/api/v1/pgn/games", file).is(http.StatusOK, `{"assumedEncoding":"windows-1252"}`)
	named := c.request(http.MethodPost, "/api/v1/pgn/games?encoding=windows-1251", file).is(http.StatusOK, `{"games":[{"tags":[{"value":"Иванов"}]}]}`)
	if strings.Contains(named.raw, "assumedEncoding") {
		t.Errorf("an encoding was assumed: %s", named.raw)
	}
	c.request(http.MethodPost, "/api/v1/pgn/tree?encoding=cp1251", file).is(http.StatusOK, `{"tags":[{"value":"Иванов"}]}`)
	c.request(http.MethodPost, "/api/v1/pgn/games?encoding=runes", file).
		is(http.StatusBadRequest, `{"error":{"code":"bad_pgn","key":"pgn.unknownEncoding","args":{"encoding":"runes"}}}`)
}

func TestABadGameNamesItsCauseAndOffersItsFirstMoves(t *testing.T) {
	t.Parallel()
	const file = "[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Ke4 1-0"
	c := startNode(t, Config{}).anonymous()
	list := c.request(http.MethodPost, "/api/v1/pgn/games", file).is(http.StatusOK, `{"games":[{"error":{"key":"move.illegal","before":{"plies":4}}}]}`)
	mentions(t, list.text("games.0.error.before.pgn"), "\n1. e4 e5 2. Nf3 Nc6 1-0\n")
	c.request(http.MethodPost, "/api/v1/pgn/tree", file).
		is(http.StatusBadRequest, `{"error":{"code":"bad_pgn","key":"move.illegal","args":{"line":3,"token":"Ke4"}}}`)
}

func TestAPositionThatNamesNoVariantKeepsItsCastling(t *testing.T) {
	t.Parallel()
	const board = "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN"
	const fen, kept, dropped = board + " w GBgb - 0 1", board + " w KQkq - 0 1", board + " w - - 0 1"
	c := startNode(t, Config{}).player("Ann")
	position := "/api/v1/position?fen=" + url.QueryEscape(fen)
	c.get(position).is(http.StatusOK, `{"variant":"chess960","fen":%q}`, kept)
	c.get(position+"&variant=standard").is(http.StatusOK, `{"variant":"standard","fen":%q}`, dropped)
	c.post("/api/v1/rooms", `{"fen":%q}`, fen).is(http.StatusCreated, `{"game":{"variant":"chess960","fen":%q}}`, kept)
	c.post("/api/v1/rooms", `{"fen":%q,"variant":"standard"}`, fen).is(http.StatusCreated, `{"game":{"variant":"standard","fen":%q}}`, dropped)
}

func TestAReviewOfPGNKeepsItsAnnotations(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()
	stream := c.post("/api/v1/review", `{"pgn":"1. e4! {Mine.} (1. d4) 1-0"}`)
	mentions(t, stream.raw, "1. e4 $1 {[%eval ", "] Mine.} (1. d4) 1-0")
	c.post("/api/v1/review", `{"pgn":"1. e5"}`).is(http.StatusBadRequest, `{"error":{"code":"bad_pgn"}}`)
	c.post("/api/v1/review", `{"pgn":%q}`, strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 501)).is(http.StatusRequestEntityTooLarge, `{}`)
}
