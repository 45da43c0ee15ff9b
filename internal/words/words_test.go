package words_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

func TestARefusalKeepsItsReasonAndNamesItsCause(t *testing.T) {
	reason := words.Error("illegal", "illegal move")
	cause := words.New("pinned", "the %v is pinned for %d moves", words.Arg("piece", chess.Rook), words.Arg("moves", 2))
	err := fmt.Errorf("playing: %w", words.Refuse(reason, cause))

	if want := "playing: illegal move: the rook is pinned for 2 moves"; err.Error() != want || !errors.Is(err, reason) {
		t.Errorf("got %q, want %q and its reason", err, want)
	}
	wire, _ := json.Marshal(words.Of(err))
	if want := `{"key":"pinned","args":{"moves":2,"piece":"rook"}}`; string(wire) != want {
		t.Errorf("got %s, want %s", wire, want)
	}
	if p := words.Of(errors.New("plain")); p != nil {
		t.Errorf("a plain error has the phrase %v", p)
	}
}

func TestLongInputIsCutBetweenCharacters(t *testing.T) {
	p := words.New("bad", "bad %.3q", words.Arg("input", strings.Repeat("é", 5000)))
	if p.Text != `bad "ééé"` || p.Args["input"] != strings.Repeat("é", 80) {
		t.Errorf("got %q with %q", p.Text, p.Args)
	}
}
