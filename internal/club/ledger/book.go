package ledger

import (
	"cmp"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/rating"
	"github.com/chessroom/chessroom/internal/club/tournament"
)

// period is the games of one rated round, or of a whole arena.
type period struct {
	at         int64 // when it started
	tournament string
	round      int

	players []string      // who played in it
	games   history.Round // by their places in players
}

func (p period) compare(q period) int {
	return cmp.Or(cmp.Compare(p.at, q.at), cmp.Compare(p.tournament, q.tournament), cmp.Compare(p.round, q.round))
}

func (p period) equal(q period) bool {
	return p.compare(q) == 0 && slices.Equal(p.players, q.players) && slices.Equal(p.games, q.games)
}

// periodsOf returns those of a tournament's rounds in which a rated game was played.
func periodsOf(s *tournament.State) (periods []period) {
	ids, h := s.RatedGames()
	var at int64
	for r, games := range h.Rounds {
		at = max(at, s.Rounds[r].StartedAt) // Rounds keep their order even if the store's clock was set back.
		p, places := period{at: at, tournament: s.ID, round: r + 1}, map[int]int{}
		place := func(who int) int {
			if _, placed := places[who]; !placed {
				places[who], p.players = len(p.players), append(p.players, ids[who])
			}
			return places[who]
		}
		for _, game := range games {
			p.games = append(p.games, history.Board{White: place(game.White), Black: place(game.Black), Result: game.Result})
		}
		if len(p.games) > 0 {
			periods = append(periods, p)
		}
	}
	return periods
}

// entry is a player's rating after a period in which they played.
type entry struct {
	at         int64
	tournament string
	games      int // so far
	rating     rating.Rating
}

// book is the fold of periods, in the order in which they started.
type book struct {
	periods   []period
	periodsBy map[string][]period // by tournament
	entries   map[string][]entry  // by player, oldest first
}

func newBook() *book { return &book{periodsBy: map[string][]period{}, entries: map[string][]entry{}} }

// replace gives tournaments new periods, or none. It works out again only what follows the first
// period that differs, which for a new result is that round alone.
func (b *book) replace(changed map[string][]period) {
	from := len(b.periods)
	for id, periods := range changed {
		old, same := b.periodsBy[id], 0
		for same < min(len(old), len(periods)) && old[same].equal(periods[same]) {
			same++
		}
		for _, p := range slices.Concat(old[same:], periods[same:]) {
			at, _ := slices.BinarySearchFunc(b.periods, p, period.compare)
			from = min(from, at)
		}
		if b.periodsBy[id] = periods; len(periods) == 0 {
			delete(b.periodsBy, id)
		}
	}

	var tail []period
	for _, p := range b.periods[from:] {
		b.undo(p)
		if _, replaced := changed[p.tournament]; !replaced {
			tail = append(tail, p)
		}
	}
	for _, periods := range changed {
		for _, p := range periods {
			if from == 0 || p.compare(b.periods[from-1]) > 0 {
				tail = append(tail, p)
			}
		}
	}
	slices.SortFunc(tail, period.compare)
	for _, p := range tail {
		b.enter(p)
	}
	b.periods = append(b.periods[:from], tail...)
}

// undo takes one entry from each of a period's players. It is for all the periods from some one on.
func (b *book) undo(p period) {
	for _, id := range p.players {
		if b.entries[id] = b.entries[id][:len(b.entries[id])-1]; len(b.entries[id]) == 0 {
			delete(b.entries, id)
		}
	}
}

func (b *book) enter(p period) {
	before, games := make([]rating.Rating, len(p.players)), make([]int, len(p.players))
	for i, id := range p.players {
		last := latest(b.entries[id])
		before[i], games[i] = last.rating, last.games
	}
	for _, game := range p.games {
		games[game.White]++
		games[game.Black]++
	}
	after, err := rating.Replay(before, history.History{Players: len(p.players), Rounds: []history.Round{p.games}})
	if err != nil { // A damaged round moves nobody's rating, and must not cost the club all the others.
		after = before
	}
	for i, id := range p.players {
		b.entries[id] = append(b.entries[id], entry{p.at, p.tournament, games[i], after[i]})
	}
}

// latest is a newcomer's if there are no entries.
func latest(entries []entry) entry {
	if len(entries) == 0 {
		return entry{rating: rating.Newcomer()}
	}
	return entries[len(entries)-1]
}
