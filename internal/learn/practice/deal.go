package practice

import (
	"cmp"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/words"
)

const (
	// easierBy aims below the solver's rating, where they solve about two puzzles in three.
	easierBy = 120
	// shortlist is how many of the nearest puzzles are drawn from, so that neighbours get different ones.
	shortlist = 25

	maxSeen = 10_000
)

// Choice is what a player wants to practise: a theme, or one of the constants.
type Choice string

const (
	// Mixed has puzzles of any theme, and between them the own mistakes that are due.
	Mixed Choice = ""
	// OwnMistakes has only those.
	OwnMistakes Choice = "mistakes"
)

func (c Choice) check() error {
	if c == Mixed || c == OwnMistakes || slices.Contains(puzzle.Themes(), puzzle.Theme(c)) {
		return nil
	}
	return words.Refuse(ErrBadRequest, words.New("practice.badTheme", "there is no theme called %q", words.Arg("theme", string(c))))
}

// deal is a puzzle that a player has been given. It is either built in, or a copy of a mistake.
type deal struct {
	Number  int      `json:"number"`
	Choice  Choice   `json:"choice,omitempty"`
	BuiltIn string   `json:"builtIn,omitempty"`
	Repeat  bool     `json:"repeat,omitempty"` // they have had it before, so it is not rated
	Mistake *mistake `json:"mistake,omitempty"`

	Try    Try  `json:"try"`
	Scored bool `json:"scored,omitempty"`
	Change *int `json:"change,omitempty"` // in the rating
}

func (d *deal) puzzle() (puzzle.Puzzle, bool) {
	if d.Mistake != nil {
		return d.Mistake.Puzzle, true
	}
	return puzzle.Find(d.BuiltIn)
}

func (d *deal) also() []string {
	if d.Mistake == nil {
		return nil
	}
	return d.Mistake.Also
}

func (d *deal) isOpen() bool {
	_, exists := d.puzzle()
	return exists && !d.Try.Solved()
}

// find returns the first deal that matches, or nil.
func (r *record) find(matches func(*deal) bool) *deal {
	for i := range r.Deals {
		if matches(&r.Deals[i]) {
			return &r.Deals[i]
		}
	}
	return nil
}

func (r *record) numbered(number int) *deal {
	return r.find(func(d *deal) bool { return d.Number == number })
}

// skip gives up a deal, which counts as a miss.
func (r *record) skip(number int, now time.Time) {
	d := r.numbered(number)
	if d == nil || !d.isOpen() {
		return
	}
	p, _ := d.puzzle()
	r.score(d, p, false, now)
	r.Deals = slices.DeleteFunc(r.Deals, func(d deal) bool { return d.Number == number })
}

// next returns the open deal of a choice, after making one if need be. It returns nil if there is
// nothing to deal. draw returns a number below its argument.
func (r *record) next(choice Choice, now time.Time, draw func(int) int) *deal {
	if open := r.find(func(d *deal) bool {
		return d.isOpen() && (d.Choice == choice || choice == OwnMistakes && d.Mistake != nil)
	}); open != nil {
		return open
	}
	fresh := deal{Number: r.Dealt + 1, Choice: choice}
	afterMistake := r.find(func(d *deal) bool { return d.Choice == Mixed && d.Mistake != nil }) != nil
	if choice == OwnMistakes || choice == Mixed && !afterMistake {
		fresh.Mistake = r.dueMistake(now)
	}
	if fresh.Mistake == nil && choice != OwnMistakes {
		fresh.BuiltIn, fresh.Repeat = r.choose(puzzle.Theme(choice), draw)
	}
	if !fresh.isOpen() {
		return nil
	}
	r.Dealt = fresh.Number
	r.Deals = append(slices.DeleteFunc(r.Deals, func(d deal) bool { return d.Choice == choice }), fresh)
	return &r.Deals[len(r.Deals)-1]
}

// choose picks a built-in puzzle that suits the rating, and notes it as seen. Only when the player has
// had all of the theme does it repeat one: that which they had longest ago.
func (r *record) choose(theme puzzle.Theme, draw func(int) int) (id string, repeat bool) {
	order := make(map[string]int, len(r.Seen))
	for i, id := range r.Seen {
		order[id] = i
	}
	var fresh []*puzzle.Puzzle
	all := puzzle.BuiltIn()
	for i := range all {
		p := &all[i]
		switch place, seen := order[p.ID]; {
		case theme != "" && !p.Has(theme):
		case !seen:
			fresh = append(fresh, p)
		case id == "" || place < order[id]:
			id, repeat = p.ID, true
		}
	}
	if len(fresh) > 0 {
		aim := r.Rating.Value - easierBy
		distance := func(p *puzzle.Puzzle) int { return max(p.Rating-aim, aim-p.Rating) }
		slices.SortStableFunc(fresh, func(a, b *puzzle.Puzzle) int { return cmp.Compare(distance(a), distance(b)) })
		// In a small theme, most of a full shortlist would be far from the aim.
		id, repeat = fresh[draw(min(shortlist, 1+len(fresh)/10))].ID, false
	}
	if id != "" {
		r.Seen = newest(append(slices.DeleteFunc(r.Seen, func(seen string) bool { return seen == id }), id), maxSeen)
	}
	return id, repeat
}
