package client

import (
	"errors"
	"testing"
)

// New only parses, so none of these addresses is looked up or dialled.
func TestOnlyLoopbackServersAreAccepted(t *testing.T) {
	for _, base := range []string{"http://127.0.0.1:8080", "http://127.9.9.9/chess/", "https://[::1]:1", "http://localhost:8080"} {
		if _, err := New(base); err != nil {
			t.Errorf("New(%q): %v", base, err)
		}
	}
	for _, base := range []string{"http://chess.invalid", "http://localhost.invalid", "http://127.0.0.1@chess.invalid", "http://:8080"} {
		if _, err := New(base); !errors.Is(err, ErrNotLoopback) {
			t.Errorf("New(%q) = %v, want ErrNotLoopback", base, err)
		}
	}
}

func TestFollowRefusesARepeatedMoveAndAGap(t *testing.T) {
	room := Room{Name: "club", Seq: 3, Game: Game{Moves: []Move{{"e2e4"}}}}
	for ply, allowed := range map[int]bool{1: false, 2: true, 3: false} {
		after, err := room.Follow(Message{Type: "move", Seq: 4, Ply: ply, UCI: "e7e5"})
		if (err == nil) != allowed || allowed && len(after.Game.Moves) != 2 {
			t.Errorf("ply %d after ply 1 gave %v (error: %v)", ply, after.Game.UCI(), err)
		}
	}
}
