package tournament

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/words"
)

// StartRound returns the command that pairs and starts a round, unless it has started. It is the one
// costly command, and stops soon after ctx ends.
func StartRound(ctx context.Context, number int, req RoundRequest) Command {
	return commandFunc(func(s *State, f *Facts) error {
		if number <= len(s.Rounds) {
			return nil
		}
		if err := s.CheckNextRound(number); err != nil {
			return err
		}
		err := s.startRound(ctx, req, f)
		if req.Digest != "" && (errors.Is(err, ErrNoPlayer) || err == nil && req.Digest != s.digest()) {
			return ErrPreviewStale
		}
		return err
	})
}

type commandFunc func(*State, *Facts) error

func (c commandFunc) apply(s *State, f *Facts) error { return c(s, f) }

// CheckNextRound refuses a round that cannot be the next to start.
func (s *State) CheckNextRound(number int) error {
	switch {
	case s.Status() == Finished:
		return errFinished
	case number <= len(s.Rounds):
		return s.errNotNextRound()
	case s.isRoundOpen() || s.isArena() && s.Status() == Playing:
		return pairing.ErrRoundOpen
	case number > len(s.Rounds)+1:
		return s.errNotNextRound()
	default:
		return nil
	}
}

func (s *State) startRound(ctx context.Context, req RoundRequest, f *Facts) (err error) {
	s.admit(f)
	s.Timer = Timer{}
	round := Round{StartedAt: f.now(), OverTheBoard: s.Settings.OverTheBoard}
	if req.OverTheBoard != nil {
		round.OverTheBoard = *req.OverTheBoard
	}
	switch {
	case s.isArena():
		s.Timer = timerFor(s.Settings.DurationMs, f)
		for who := range s.Entrants {
			s.Entrants[who].FreeAt = f.now() - arenaRest.Milliseconds()
		}
	case s.isRoundRobin():
		err = s.pairByTable(&round)
	default:
		err = s.pairByScore(ctx, &round)
	}
	if err != nil {
		return err
	}
	if err := s.swap(round.Boards, req.Swaps); err != nil {
		return err
	}
	s.Rounds = append(s.Rounds, round)
	for i := range round.Boards {
		s.seat(i)
	}
	return s.checkRoomFor(0)
}

func (s *State) boardCount() (n int) {
	for _, round := range s.Rounds {
		n += len(round.Boards)
	}
	return n
}

func (s *State) checkRoomFor(boards int) error {
	if s.boardCount()+boards > MaxBoards {
		return words.Refuse(ErrFull, words.New("tournament.manyBoards", "a tournament can have at most %d boards in all", words.Arg("max", MaxBoards)))
	}
	return nil
}

func (s *State) pairByTable(round *Round) error {
	if len(s.Rounds) == 0 && len(s.Entrants) > 1 && len(s.Entrants)%2 == 1 && !round.OverTheBoard {
		s.computer()
	}
	rounds, err := pairing.RoundRobin(len(s.Entrants), s.Settings.Double)
	if err != nil {
		return err
	}
	for _, b := range rounds[len(s.Rounds)] {
		round.Boards = append(round.Boards, Board{Board: renumbered(b, s.Order)})
	}
	return nil
}

// pairByScore pairs a Swiss or a ladder, and puts the byes that were given last.
func (s *State) pairByScore(ctx context.Context, round *Round) (err error) {
	var present []int
	var byes []Board
	for _, who := range s.Order {
		switch e := &s.Entrants[who]; {
		case e.Withdrawn || e.isComputer():
		case e.Bye != history.Pending:
			byes, e.Bye = append(byes, givenBye(who, e.Bye)), history.Pending
		case !e.Absent:
			present = append(present, who)
		}
	}
	if len(present) < 2 {
		return pairing.ErrFewPlayers
	}
	if len(present)%2 == 1 && !round.OverTheBoard {
		err = s.pairWithComputer(ctx, round, present)
	}
	if err == nil && round.Boards == nil {
		err = s.pairAmong(ctx, round, present, s.keptApart())
	}
	round.Boards = append(round.Boards, byes...)
	return err
}

// pairWithComputer changes nothing unless the computer can have a game.
func (s *State) pairWithComputer(ctx context.Context, round *Round, present []int) error {
	with := s.clone()
	computer, plays := with.computer()
	if !plays {
		return nil
	}
	apart := s.keptApart()
	for _, who := range present {
		if s.Entrants[who].NoDevice {
			apart = append(apart, [2]int{who, computer})
		}
	}
	err := with.pairAmong(ctx, round, append(slices.Clip(present), computer), apart)
	if errors.Is(err, pairing.ErrNoPairing) {
		return nil
	}
	*s = *with
	return err
}

func (s *State) pairAmong(ctx context.Context, round *Round, present []int, apart pairing.Apart) error {
	n := s.numbering()
	indexes := make([]int, len(present))
	for i, who := range present {
		indexes[i] = n.index[who]
	}
	boards, err := s.pairIndexes(ctx, n, indexes, n.apart(apart))
	if err != nil {
		return err
	}
	round.Apart = apart
	for _, b := range boards {
		round.Boards = append(round.Boards, Board{Board: renumbered(b, n.entrant)})
	}
	return nil
}

func (s *State) pairIndexes(ctx context.Context, n numbering, present []int, apart pairing.Apart) ([]pairing.Board, error) {
	h := s.history(n)
	if s.Settings.Format == pairing.SwissFormat {
		return pairing.Swiss(ctx, h, pairing.SwissRequest{Present: present, Apart: apart, Rounds: s.Settings.Rounds, FirstColor: s.firstColor()})
	}
	table, err := s.table(n, h)
	if err != nil {
		return nil, err
	}
	return pairing.Ladder(h, pairing.LadderRequest{Present: present, Ranking: table.Ranking(), Apart: apart, FirstColor: s.firstColor()})
}

func givenBye(who int, bye history.Result) Board {
	return Board{Board: pairing.Board{Board: history.Alone(who, bye), Why: pairing.Why{Meeting: pairing.ByOrganiser, Higher: who}}}
}

// swap has each two players change seats.
func (s *State) swap(boards []Board, swaps [][]string) error {
	if err := checkRange("swaps", len(swaps), 0, maxSwaps); err != nil {
		return err
	}
	for _, pair := range swaps {
		if len(pair) != 2 || pair[0] == pair[1] {
			return errNotAPair
		}
		first, firstSeat := s.seatOf(boards, pair[0])
		second, secondSeat := s.seatOf(boards, pair[1])
		if first == nil || second == nil {
			return ErrNoPlayer
		}
		if s.isRoundRobin() && first != second {
			return errFixedTable
		}
		*firstSeat, *secondSeat = *secondSeat, *firstSeat
		for _, b := range []*Board{first, second} {
			b.Why = pairing.Why{Meeting: pairing.ByOrganiser, Higher: b.White}
		}
	}
	return nil
}

func (s *State) seatOf(boards []Board, id string) (*Board, *int) {
	for i := range boards {
		switch b := &boards[i]; {
		case s.idOf(b.White) == id:
			return b, &b.White
		case !b.isBye() && s.idOf(b.Black) == id:
			return b, &b.Black
		}
	}
	return nil, nil
}

// seat gives a new board of the latest round its game, a real set, or a forfeit if one cannot play.
func (s *State) seat(i int) {
	round := &s.Rounds[len(s.Rounds)-1]
	b := &round.Boards[i]
	if b.isBye() {
		return
	}
	white, black := s.Entrants[b.White], s.Entrants[b.Black]
	onSet := round.OverTheBoard || white.NoDevice || black.NoDevice
	plays := func(e Entrant) bool {
		return e.isAttending() && (!e.isComputer() || !onSet && s.Settings.ComputerLevel > 0)
	}
	switch {
	case !plays(white) && !plays(black):
		b.Result = history.BothForfeit
	case !plays(white):
		b.Result = history.BlackByForfeit
	case !plays(black):
		b.Result = history.WhiteByForfeit
	case !onSet:
		s.drawGame(i)
	}
}

// drawGame derives the id from the pairing. If a failover loses the round and it is paired again,
// its boards find the games that they had.
func (s *State) drawGame(i int) {
	b := &s.current()[i]
	b.Game = s.DerivedID("game", len(s.Rounds), i, s.idOf(b.White), s.idOf(b.Black), b.Restarts)
	b.NoShowMs = s.Settings.NoShowMs
}

// digest stands for all that a preview shows of the latest round.
func (s *State) digest() string {
	parts := []any{"round", len(s.Rounds)}
	for _, b := range s.current() {
		parts = append(parts, s.idOf(b.White), b.Result, b.Game != "")
		if !b.isBye() {
			parts = append(parts, s.idOf(b.Black))
		}
	}
	return s.DerivedID(parts...)
}

// IsRoundDue reports whether a pause has run out, so that the next round is to start by itself.
func (s *State) IsRoundDue(f *Facts) bool { return !s.isArena() && s.Timer.isUp(f) }

// GiveUpRound notes that the round which was due cannot be paired.
type GiveUpRound struct{}

func (GiveUpRound) apply(s *State, f *Facts) error {
	s.Stuck = s.Stuck || s.IsRoundDue(f)
	return nil
}
