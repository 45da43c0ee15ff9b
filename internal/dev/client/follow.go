package client

import (
	"errors"
	"fmt"
	"slices"
)

// Follow returns the room after m, and leaves r as it was. It fails if m is a move that the server
// must not send: one that r already has, or one that follows a gap.
func (r Room) Follow(m Message) (Room, error) {
	switch m.Type {
	case "room":
		return *m.Room, nil
	case "move":
		if r.Name == "" {
			return r, errors.New("a move came before the room")
		}
		if m.Ply != len(r.Game.Moves)+1 || m.Seq <= r.Seq {
			return r, fmt.Errorf("ply %d (seq %d) came after ply %d (seq %d)", m.Ply, m.Seq, len(r.Game.Moves), r.Seq)
		}
		r.Seq, r.Game.Legal, r.Game.Clock = m.Seq, m.Legal, m.Clock
		r.Game.Moves = append(slices.Clip(r.Game.Moves), Move{m.UCI})
	}
	return r, nil
}
