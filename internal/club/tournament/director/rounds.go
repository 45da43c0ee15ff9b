package director

import (
	"context"
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/tournament"
)

// pairingTime bounds one round's pairing, with its wait for others.
const pairingTime = 20 * time.Second

var errOvertaken = errors.New("the tournament changed while its round was paired")

// StartRound pairs, stores and starts a round, unless it has started. Its rooms follow.
func (d *Director) StartRound(ctx context.Context, by tournament.Caller, id string, number int, req tournament.RoundRequest) (tournament.View, error) {
	ctx, cancel := context.WithTimeout(ctx, pairingTime)
	defer cancel()
	s, err := d.organised(ctx, by, id)
	if err == nil && number > len(s.Rounds) {
		if s.HasWork() { // The last result may be on its way.
			_, _ = d.tendOnce(ctx, id)
		}
		s, err = d.startRound(ctx, id, func(*tournament.State, *tournament.Facts) int { return number }, req)
	}
	return d.answer(ctx, by, s, err)
}

// startRound pairs outside the document's turn, which results must not wait for, and stores the
// round only if nothing has changed meanwhile.
func (d *Director) startRound(ctx context.Context, id string, number func(*tournament.State, *tournament.Facts) int, req tournament.RoundRequest) (*tournament.State, error) {
	for {
		before, next, err := d.pair(ctx, id, number, req)
		if err != nil || next == before {
			return next, err
		}
		next, err = d.change(ctx, id, func(s *tournament.State, _ *tournament.Facts) (*tournament.State, error) {
			if s.Seq != before.Seq {
				return nil, errOvertaken
			}
			return next, nil
		})
		if !errors.Is(err, errOvertaken) {
			return next, err
		}
		d.wake(id) // It may have been overtaken by its own write, whose reply was lost.
	}
}

// pair returns a tournament as it is, and as it would be with a round started.
func (d *Director) pair(ctx context.Context, id string, number func(*tournament.State, *tournament.Facts) int, req tournament.RoundRequest) (before, next *tournament.State, err error) {
	if err := d.pairing.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	defer d.pairing.Release(1)
	if before, err = d.state(ctx, id); err != nil {
		return nil, nil, err
	}
	f, err := d.factsToJudgeBy(ctx)
	if err == nil {
		f.People, err = d.people(ctx, before)
	}
	if err == nil {
		next, err = before.After(f, tournament.StartRound(ctx, number(before, f), req))
	}
	return before, next, err
}

// Preview returns the round that StartRound would start now.
func (d *Director) Preview(ctx context.Context, by tournament.Caller, id string, number int, req tournament.RoundRequest) (preview tournament.Preview, err error) {
	ctx, cancel := context.WithTimeout(ctx, pairingTime)
	defer cancel()
	if _, err := d.organised(ctx, by, id); err != nil {
		return preview, err
	}
	req.Digest = ""
	before, next, err := d.pair(ctx, id, func(*tournament.State, *tournament.Facts) int { return number }, req)
	if err == nil {
		err = before.CheckNextRound(number)
	}
	if err != nil {
		return preview, err
	}
	sheet, err := d.sheetOf(ctx, next)
	if err != nil {
		return preview, err
	}
	return sheet.Preview(), nil
}

// startDueRound follows a pause.
func (d *Director) startDueRound(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, pairingTime)
	defer cancel()
	_, err := d.startRound(ctx, id, func(s *tournament.State, f *tournament.Facts) int {
		if s.IsRoundDue(f) {
			return len(s.Rounds) + 1
		}
		return len(s.Rounds)
	}, tournament.RoundRequest{})
	if errors.Is(err, pairing.ErrNoPairing) || errors.Is(err, pairing.ErrFewPlayers) || errors.Is(err, tournament.ErrFull) {
		_, err = d.change(ctx, id, func(s *tournament.State, f *tournament.Facts) (*tournament.State, error) {
			return s.After(f, tournament.GiveUpRound{})
		})
	}
	return err
}
