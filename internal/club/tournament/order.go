package tournament

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/standings"
)

// HasNewcomers reports whether someone has no start number yet, and so pairing needs the ratings.
func (s *State) HasNewcomers() bool { return len(s.Order) < len(s.Entrants) }

// admit withdraws those who are barred, and numbers those who are new. The order of the others never
// changes, whatever becomes of their names and ratings.
func (s *State) admit(f *Facts) {
	for _, e := range slices.Clone(s.Entrants) {
		if f.People[e.ID].Barred {
			_ = Withdraw(e.ID).apply(s, f) // It refuses nothing.
		}
	}
	seed := func(who int) history.Entrant {
		return f.People[s.idOf(who)].Entrant
	}
	first := len(s.Order)
	var newcomers []history.Entrant
	for who := first; who < len(s.Entrants); who++ {
		newcomers = append(newcomers, seed(who))
	}
	for _, i := range history.StartOrder(newcomers) {
		at := len(s.Order)
		// Only a Swiss slots a latecomer in. In any other format that would rewrite its past.
		if s.Settings.Format == pairing.SwissFormat {
			for at > 0 && (s.idOf(s.Order[at-1]) == Computer || goesBefore(newcomers[i], seed(s.Order[at-1]))) {
				at--
			}
		}
		s.Order = slices.Insert(s.Order, at, first+i)
	}
}

func goesBefore(a, b history.Entrant) bool {
	return history.StartOrder([]history.Entrant{b, a})[0] == 1
}

// computer returns the computer's place, after adding it if need be, or false if it does not play.
// Everyone else has their number.
func (s *State) computer() (who int, plays bool) {
	who = s.find(Computer)
	if s.Settings.ComputerLevel == 0 || who < 0 && len(s.Entrants) == history.MaxPlayers {
		return who, false
	}
	if who < 0 {
		who = len(s.Entrants)
		s.Entrants, s.Order = append(s.Entrants, Entrant{ID: Computer}), append(s.Order, who)
	}
	return who, !s.Entrants[who].Withdrawn
}

func (s *State) firstColor() chess.Color {
	if s.Secret[0]%2 == 0 {
		return chess.White
	}
	return chess.Black
}

// numbering translates between places in [State.Entrants] and the indexes of a [history.History].
type numbering struct{ entrant, index []int }

func (s *State) numbering() numbering {
	n := numbering{slices.Clone(s.Order), make([]int, len(s.Entrants))}
	for who := len(s.Order); who < len(s.Entrants); who++ {
		n.entrant = append(n.entrant, who)
	}
	for index, who := range n.entrant {
		n.index[who] = index
	}
	return n
}

// renumbered returns b with each of its players p as to[p].
func renumbered(b pairing.Board, to []int) pairing.Board {
	b.White, b.Why.Higher = to[b.White], to[b.Why.Higher]
	if b.Black != history.Nobody {
		b.Black = to[b.Black]
	}
	return b
}

func (n numbering) apart(pairs pairing.Apart) (indexes pairing.Apart) {
	for _, pair := range pairs {
		indexes = append(indexes, [2]int{n.index[pair[0]], n.index[pair[1]]})
	}
	return indexes
}

func (s *State) keptApart() (pairs pairing.Apart) {
	for _, pair := range s.Apart {
		pairs = append(pairs, [2]int{s.find(pair[0]), s.find(pair[1])})
	}
	return pairs
}

func (s *State) history(n numbering) history.History {
	h := history.History{Players: len(s.Entrants), Rounds: make([]history.Round, len(s.Rounds))}
	for r, round := range s.Rounds {
		for _, b := range round.Boards {
			if !s.isVoid(b) {
				h.Rounds[r] = append(h.Rounds[r], renumbered(b.Board, n.index).Board)
			}
		}
	}
	return h
}

func (s *State) table(n numbering, h history.History) (standings.Table, error) {
	switch s.Settings.Format {
	case pairing.ArenaFormat:
		return standings.Arena(h, s.Settings.Streaks)
	case pairing.LadderFormat:
		return standings.Ladder(h)
	case pairing.RoundRobinFormat:
		var withdrawn []int
		for who, e := range s.Entrants {
			if e.Withdrawn {
				withdrawn = append(withdrawn, n.index[who])
			}
		}
		games := h.Players - 1
		if s.Settings.Double {
			games *= 2
		}
		return standings.RoundRobin(h, withdrawn, games)
	default:
		return standings.Swiss(h)
	}
}
