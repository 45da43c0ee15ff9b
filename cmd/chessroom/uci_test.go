package main

import (
	"strings"
	"testing"
)

func TestABinaryNamedForUCIIsTheEngine(t *testing.T) {
	for call, want := range map[string]string{
		"/opt/chessroom-uci":    "uci",
		"ChessroomUCI.exe":      "uci",
		"chessroom-uci bench":   "bench",
		"/home/lucia/chessroom": "",
		"chessroom pgn uci.pgn": "pgn uci.pgn",
	} {
		if got := strings.Join(arguments(strings.Fields(call)), " "); got != want {
			t.Errorf("%s runs %q, want %q", call, got, want)
		}
	}
}
