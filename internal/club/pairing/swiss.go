package pairing

import (
	"cmp"
	"context"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/words"
)

// SwissRequest is what the organiser has decided for a round of a Swiss.
type SwissRequest struct {
	// Present is who to pair, in any order. Leave out whoever has withdrawn, sits out or is given a
	// bye, and add a [history.Alone] board to the round for a bye that earns points.
	Present    []int
	Apart      Apart
	Rounds     int         // how many are planned; the last has laxer rules for the leaders' colours
	FirstColor chess.Color // that of start number 1 in round 1, drawn by lot
}

// Swiss pairs the round after those of h by FIDE's Dutch system (C.04.3, of February 2026). It
// returns the boards in order, with the bye last, or [ErrNoPairing]. It stops soon after ctx ends.
func Swiss(ctx context.Context, h history.History, req SwissRequest) ([]Board, error) {
	s, err := newSwissRound(h, req)
	if err != nil {
		return nil, err
	}
	var games []game
	unpaired, movers := s.ranked, 0
	for movers < len(unpaired) {
		b := newBracket(unpaired, movers)
		paired, leavers, err := b.pair(ctx)
		if err != nil {
			return nil, err
		}
		for _, leaver := range leavers {
			leaver.leftWith = cmp.Or(leaver.leftWith, len(leavers))
		}
		games = append(games, paired...)
		unpaired, movers = slices.Concat(leavers, unpaired[b.end:]), len(leavers)
	}

	slices.SortFunc(games, func(a, b game) int {
		return cmp.Or(
			cmp.Compare(b.higher.score, a.higher.score),
			cmp.Compare(b.lower.score, a.lower.score),
			cmp.Compare(a.higher.index, b.higher.index),
		)
	})
	var boards []Board
	for _, g := range games {
		boards = append(boards, seat(g.higher.index, g.lower.index, s.colors, g.higher.byLot, s.meeting(g)))
	}
	for _, p := range unpaired {
		boards = append(boards, Board{history.Alone(p.index, history.Bye), Why{Meeting: LowestForBye, Higher: p.index}})
	}
	return boards, nil
}

type game struct{ higher, lower *swissPlayer }

// swissRound is what is known when a round is paired.
type swissRound struct {
	number int
	ranked []*swissPlayer // those to pair, by score and then by start number
	colors []colors       // by index
}

// swissPlayer is all that the rules ask about a player.
type swissPlayer struct {
	*colors
	index     int
	score     history.Points
	barred    []bool      // by index: whom they have played or are kept from
	floats    [2]float    // in the last round, and the one before
	unplayed  int         // rounds without a game
	hadBye    bool        // or any other full point without a game
	topscorer bool        // over 50% before the last round
	byLot     chess.Color // their colour against a lower player, if neither has played
	leftWith  int         // how many left their own bracket unpaired, if they did
}

// float says whether a player met someone with fewer points (down) or more (up).
type float int

const (
	level float = iota
	down
	up
)

func newSwissRound(h history.History, req SwissRequest) (*swissRound, error) {
	cards, err := cardsBeforeRound(h)
	if err != nil {
		return nil, err
	}
	if len(h.Rounds) >= req.Rounds {
		return nil, words.New("pairing.noRoundLeft", "every planned round (%d) has been paired", words.Arg("rounds", req.Rounds))
	}
	present, err := setOf(req.Present, h.Players)
	if err != nil {
		return nil, err
	}
	apart, err := req.Apart.table(h.Players)
	if err != nil {
		return nil, err
	}
	if len(req.Present) == 0 {
		return nil, ErrFewPlayers
	}

	s := &swissRound{number: len(h.Rounds) + 1, colors: allColors(cards)}
	entered := 0 // Whoever has yet to take part does not count in the alternation of colours.
	for i, card := range cards {
		if present[i] {
			p := &swissPlayer{colors: &s.colors[i], index: i, barred: apart[i], byLot: alternating(req.FirstColor, entered)}
			p.read(cards)
			p.topscorer = s.number == req.Rounds && p.score > history.Points(len(card))*history.HalfPoint
			s.ranked = append(s.ranked, p)
		}
		entered += oneIf(present[i] || slices.ContainsFunc(card, history.Entry.Paired))
	}
	slices.SortStableFunc(s.ranked, func(a, b *swissPlayer) int { return cmp.Compare(b.score, a.score) })
	return s, nil
}

// read takes in the player's own card.
func (p *swissPlayer) read(cards []history.Card) {
	for round, e := range cards[p.index] {
		mark := level
		if e.Outcome.Played() {
			p.barred[e.Opponent] = true
			if theirs := cards[e.Opponent][:round].Points(); p.score > theirs {
				mark = down
			} else if p.score < theirs {
				mark = up
			}
		} else {
			p.unplayed++
			p.hadBye = p.hadBye || e.Outcome.Points() == history.FullPoint
			if e.Outcome.Points() > 0 {
				mark = down
			}
		}
		p.floats = [2]float{mark, p.floats[0]}
		p.score += e.Outcome.Points()
	}
}

// mayMeet applies the absolute criteria C1 and C3.
func (p *swissPlayer) mayMeet(q *swissPlayer) bool {
	return !p.barred[q.index] && (clash(p.colors, q.colors) < absolute || p.topscorer || q.topscorer)
}

func (s *swissRound) meeting(g game) Meeting {
	p := g.higher
	peer := func(q *swissPlayer) bool { return q != p && q.score == p.score }
	switch {
	case s.number == 1:
		return FirstRound
	case p.score == g.lower.score:
		return SamePoints
	case !slices.ContainsFunc(s.ranked, peer):
		return AloneOnPoints
	case !slices.ContainsFunc(s.ranked, func(q *swissPlayer) bool { return peer(q) && p.mayMeet(q) }):
		return NoneOnPoints
	case p.leftWith == 1:
		return LeftOnPoints
	}
	return ToPairEveryone
}
