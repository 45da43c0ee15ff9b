package bots

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

const (
	maxFaults     = 20 // kept for one bot
	maxFaultyMove = 20 // characters kept of what was sent as a move
)

// FaultKind says what a bot did wrong.
type FaultKind string

// The kinds of fault.
const (
	IllegalMove FaultKind = "illegalMove"
	OutOfTurn   FaultKind = "outOfTurn"
)

// Fault is a mistake that a bot's owner will want to hear of.
type Fault struct {
	Kind FaultKind `json:"kind"`
	Game string    `json:"game"`
	FEN  string    `json:"fen"`            // the position at the time
	Move string    `json:"move,omitempty"` // as it was sent
	At   time.Time `json:"at"`
}

// faultLog is stored under the bot's id, with the newest first.
type faultLog struct {
	Bot    string  `json:"bot"`
	Faults []Fault `json:"faults"`
}

var faultKind = document.Kind[faultLog]{Name: "faults", Index: func(l faultLog) document.Index {
	return document.Index{Owner: l.Bot}
}}

// NoteFault keeps a fault for the bot's owner. Only the first of a kind in one position of a game is
// written, so a bot that tries again and again costs one write, and pushes nothing else out.
func (r *Registry) NoteFault(ctx context.Context, bot string, fault Fault) error {
	fault.At, fault.Move = r.now(), fmt.Sprintf("%.*s", maxFaultyMove, fault.Move)
	_, err := r.faults.Change(ctx, bot, func(l *faultLog, _ bool) error {
		if !slices.ContainsFunc(l.Faults, fault.repeats) {
			*l = faultLog{bot, append([]Fault{fault}, l.Faults[:min(len(l.Faults), maxFaults-1)]...)}
		}
		return nil
	})
	if errors.Is(err, store.ErrDamaged) {
		return r.faults.Delete(ctx, bot)
	}
	return err
}

func (f Fault) repeats(other Fault) bool {
	return f.Kind == other.Kind && f.Game == other.Game && f.FEN == other.FEN
}

// Faults returns a bot's latest, newest first.
func (r *Registry) Faults(ctx context.Context, bot string) ([]Fault, error) {
	l, err := r.faults.Get(ctx, bot)
	return l.Faults, unlessAbsent(err)
}
