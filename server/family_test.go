package server

import (
	"net/http"
	"testing"
)

func TestRoomsForAFamily(t *testing.T) {
	t.Parallel()
	ann := startNode(t, Config{}).player("Ann")

	ann.create(`{"sameDevice":true,"names":{"black":"Leo"},"opponentOdds":"knight"}`).has(`{
		"status":"playing","private":true,"customStart":true,"white":{"name":"Ann"},"black":{"name":"Leo"},
		"game":{"sameDevice":true,"fen":"r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"}}`)
	ann.create(`{"clock":{"daysPerMove":3}}`).has(`{
		"game":{"timeControl":{"daysPerMove":3},"clock":{"whiteMs":259200000,"blackMs":259200000,"running":null}}}`)
	mentions(t, ann.post("/api/v1/rooms", `{"clock":{"daysPerMove":15}}`).fails(http.StatusBadRequest, "bad_request"), "from 1 to 14")
}

func TestWhyAMoveCannotBeMade(t *testing.T) {
	t.Parallel()
	c := startNode(t, Config{}).anonymous()

	c.get(ask("position/why-not", "fen", "4kr2/8/8/8/8/8/8/4K2R w K -", "move", "e1g1")).is(http.StatusOK,
		`{"because":{"key":"illegal.castlingAttacked","args":{"attacker":"rook","square":"f1"},"attacks":["f8f1"]}}`)
	c.get(ask("position/why-not", "move", "e4")).is(http.StatusOK, `{"because":null}`)
	c.get(ask("position/why-not", "fen", "8/8", "move", "e4")).fails(http.StatusBadRequest, "bad_position")
}
