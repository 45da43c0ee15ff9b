package referee

import (
	"fmt"
	"maps"
	"slices"

	"github.com/chessroom/chessroom/chess"
)

// An Event is a fact about a room. It records outcomes, such as clock readings and results, so
// that replaying it judges nothing again. Its name and JSON are a storage format.
type Event interface {
	name() string
	apply(s *State, at Instant) error
}

// opened sets up a game. It carries all that outlasts a game, so no earlier event is needed again.
type opened struct {
	Settings settings           `json:"settings"`
	Seats    [2]seat            `json:"seats"`
	Score    map[string]float64 `json:"score,omitempty"`
	Receipts []Receipt          `json:"receipts,omitempty"` // of the game before
	Game     string             `json:"game"`
	FEN      string             `json:"fen"`
}

func (*opened) name() string { return "opened" }

func (e *opened) apply(s *State, _ Instant) error {
	start, err := parseBoard(e.FEN, e.Settings.Variant, "")
	if err != nil {
		return err
	}
	*s = State{
		household: &household{settings: e.Settings, seats: e.Seats, score: e.Score, olderReceipts: e.Receipts},
		game:      game{fixture: &fixture{id: e.Game, players: e.Seats, control: e.Settings.Clock, terms: e.Settings.Terms}, board: start},
	}
	s.game.left = s.game.clocksAt(0)
	return nil
}

// andStart returns e, followed by the game's start if both seats are taken.
func (e *opened) andStart() []Event {
	if slices.ContainsFunc(e.Seats[:], seat.isFree) {
		return []Event{e}
	}
	return []Event{e, &started{}}
}

// seated fills the free seat of a waiting game.
type seated struct {
	Color  chess.Color `json:"color"`
	Player string      `json:"player"`
}

func (*seated) name() string { return "seated" }

func (e *seated) apply(s *State, _ Instant) error {
	s.seats[e.Color].Player = e.Player
	s.game.players = s.seats
	return nil
}

// vacated frees a seat, while no game is being played.
type vacated struct {
	Color chess.Color `json:"color"`
}

func (*vacated) name() string { return "vacated" }

func (e *vacated) apply(s *State, _ Instant) error {
	s.seats[e.Color] = s.seats[e.Color].vacated()
	s.offers = nil
	if s.game.status() == Waiting {
		s.game.players = s.seats
	}
	return nil
}

type started struct{}

func (*started) name() string { return "started" }

func (*started) apply(s *State, at Instant) error {
	s.game.startedAt, s.game.turnStart, s.game.graceStart = at, at, at
	return nil
}

type moved struct {
	UCI  string `json:"uci"`
	Left millis `json:"left,omitempty"` // the mover's clock afterwards
}

func (*moved) name() string { return "moved" }

func (e *moved) apply(s *State, at Instant) error {
	g := &s.game
	move, err := g.board.position.ParseUCI(e.UCI)
	if err != nil {
		return err
	}
	mover := g.turn()
	g.board = g.board.after(move)
	g.turnStart, g.stepping = at, false
	if g.isTimed() {
		g.left[mover], g.leftAfter = e.Left, g.leftAfter.with(e.Left)
	}
	if g.plies() == openingPlies {
		g.graceStart = at
	}
	// Moving declines the opponent's offers, and a takeback would now mean other moves.
	s.dropOffers(func(o Offer) bool { return o.By != mover || o.Kind == Takeback })
	return nil
}

type offered struct{ Offer }

func (*offered) name() string { return "offered" }

func (e *offered) apply(s *State, _ Instant) error {
	s.offers = append(slices.Clip(s.offers), e.Offer)
	s.game.offersMade[e.By]++
	return nil
}

type declined struct{ Offer }

func (*declined) name() string { return "declined" }

func (e *declined) apply(s *State, _ Instant) error {
	s.dropOffers(func(o Offer) bool { return o == e.Offer })
	return nil
}

type tookBack struct {
	Plies int       `json:"plies"`
	Left  [2]millis `json:"left"`
}

func (*tookBack) name() string { return "tookBack" }

func (e *tookBack) apply(s *State, at Instant) error {
	g := &s.game
	if e.Plies < 0 || e.Plies > g.plies() {
		return fmt.Errorf("%d of %d plies are taken back", e.Plies, g.plies())
	}
	g.board = g.board.rewound(g.plies() - e.Plies)
	if g.isTimed() {
		g.leftAfter = g.leftAfter.first(g.plies())
	}
	g.left, g.turnStart = e.Left, at
	s.dropOffers(func(o Offer) bool { return o.Kind == Takeback || o.Kind == Draw })
	return nil
}

type paused struct {
	Left [2]millis `json:"left"`
}

func (*paused) name() string { return "paused" }

func (e *paused) apply(s *State, _ Instant) error {
	s.game.paused, s.game.left = true, e.Left
	s.dropOffers(func(o Offer) bool { return o.Kind == Pause })
	return nil
}

type resumed struct{}

func (*resumed) name() string { return "resumed" }

func (*resumed) apply(s *State, at Instant) error {
	g := &s.game
	g.paused, g.stepping, g.turnStart, g.graceStart = false, false, at, at
	s.dropOffers(func(o Offer) bool { return o.Kind == Resume })
	return nil
}

// stepped pauses an exhibition after its next move.
type stepped struct{}

func (*stepped) name() string { return "stepped" }

func (*stepped) apply(s *State, _ Instant) error {
	s.game.paused, s.game.stepping = true, true
	return nil
}

type paced struct {
	Pace millis `json:"pace"`
}

func (*paced) name() string { return "paced" }

func (e *paced) apply(s *State, _ Instant) error {
	s.settings.Pace = e.Pace
	return nil
}

type ended struct {
	Result Result    `json:"result"`
	Left   [2]millis `json:"left"`
}

func (*ended) name() string { return "ended" }

func (e *ended) apply(s *State, at Instant) error {
	g := &s.game
	g.result, g.left, g.endedAt, g.paused = &e.Result, e.Left, at, false
	s.offers = nil
	if !e.Result.counts() {
		return nil
	}
	score := make(map[string]float64, len(colors))
	maps.Copy(score, s.score)
	for _, color := range colors {
		score[g.players[color].scoreKey()] += e.Result.pointsFor(color)
	}
	s.score = score
	return nil
}

func (r Result) pointsFor(color chess.Color) float64 {
	switch {
	case r.Winner == nil:
		return 0.5
	case *r.Winner == color:
		return 1
	default:
		return 0
	}
}
