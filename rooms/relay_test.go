package rooms

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

func TestARelayIsLentTheMovesThatAWatcherIsGiven(t *testing.T) {
	t.Parallel()
	n, moves := startNode(t, onSQLite(t), nil), randomgame.Moves(1, 40)
	sent := func(watch func(name, player string, deliver func(*Message)) (*Visit, error), keep func([]byte) []byte) (frames [][]byte) {
		white, black := n.player("Ann"), n.player("Bo")
		room, err := n.Create(t.Context(), white, Options{Color: "white"})
		check(t, err)
		check(t, n.Do(t.Context(), room.Name, black, Command{Type: Sit, ID: "sit"}))
		visit, err := watch(room.Name, "", func(m *Message) {
			if m.Type == MoveMessage {
				frames = append(frames, keep(m.JSON()))
			}
		})
		check(t, err)
		defer visit.Close()
		for ply, uci := range moves {
			move := Command{Type: Play, ID: uci + string(rune('A'+ply)), UCI: uci, Ply: &ply}
			check(t, n.Do(t.Context(), room.Name, []string{white, black}[ply%2], move))
		}
		return frames
	}
	given := sent(func(name, player string, deliver func(*Message)) (*Visit, error) {
		return n.Watch(t.Context(), name, player, deliver)
	}, func(frame []byte) []byte { return frame })
	lent := sent(func(name, player string, deliver func(*Message)) (*Visit, error) {
		return n.Relay(t.Context(), name, player, deliver)
	}, slices.Clone)

	wantEqual(t, "the moves given", len(given), len(moves))
	// The first two say how long is left for a first move.
	if diff := cmp.Diff(given[2:], lent[2:]); diff != "" {
		t.Error(diff)
	}
}
