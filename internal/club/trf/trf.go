// Package trf reads and writes FIDE's Tournament Report File, in which arbiters' programs exchange
// tournaments. docs/pairing.md says which of its lines count.
package trf

import (
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/words"
)

// The systems that a file may name.
const (
	Dutch            = "FIDE_DUTCH_2025" // the edition that took effect in 2026
	RoundRobin       = "BERGER_ROUNDROBIN"
	DoubleRoundRobin = "BERGER_DOUBLEROUNDROBIN"
)

// File is a tournament report.
type File struct {
	Name, City, Federation string
	Start, End             string // YYYY/MM/DD
	Type, Arbiter, Clock   string
	System                 string

	Planned    int          // rounds; 0 if the file does not say
	FirstColor *chess.Color // nil if the file neither says nor shows it
	Players    []Player     // in start order
	Rounds     []history.Round
	Apart      []Apart
}

// Player is someone's line, without its results.
type Player struct {
	Number int // the start number; a file that was read may have gaps between them
	Name   string
	Rating int // 0 if unrated, or not to be shown
	Rank   int
}

// Apart keeps players from meeting each other, from one round to another. Rounds count from 1.
type Apart struct {
	First, Last int
	Players     []int
}

// History returns the file's rounds. The last ones may hold only byes that were asked for ahead.
func (f *File) History() history.History {
	return history.History{Players: len(f.Players), Rounds: f.Rounds}
}

// NextSwiss returns what [pairing.Swiss] needs for the first round in which nobody has been paired.
// Whoever already has a bye written there sits it out.
func (f *File) NextSwiss() (history.History, pairing.SwissRequest, error) {
	var err error
	switch {
	case !slices.Contains([]string{"", Dutch, "FIDE_DUTCH", "FIDE_DUTCH_2026"}, f.System):
		err = words.New("trf.otherSystem", "line 192 names the system %q, and only FIDE_DUTCH_2025 is paired here", words.Arg("system", f.System))
	case f.Planned == 0:
		err = words.Error("trf.noRounds", `the file does not say how many rounds are planned: add a line such as "142 5"`)
	case f.FirstColor == nil:
		err = words.Error("trf.noColor", `the file does not give the first player's colour in round 1: draw it by lot, and add the line "152 W" or "152 B"`)
	}
	if err != nil {
		return history.History{}, pairing.SwissRequest{}, err
	}

	done := 0
	for done < len(f.Rounds) && slices.ContainsFunc(f.Rounds[done], wasPaired) {
		done++
	}
	req := pairing.SwissRequest{Rounds: f.Planned, FirstColor: *f.FirstColor, Apart: f.apartIn(done + 1)}
	for player := range f.Players {
		sitsOut := func(b history.Board) bool { return b.White == player }
		if done == len(f.Rounds) || !slices.ContainsFunc(f.Rounds[done], sitsOut) {
			req.Present = append(req.Present, player)
		}
	}
	return history.History{Players: len(f.Players), Rounds: f.Rounds[:done]}, req, nil
}

func wasPaired(b history.Board) bool { return b.Black != history.Nobody || b.Result == history.Bye }

// apartIn returns each pair that may not meet in a round, once.
func (f *File) apartIn(round int) (pairs pairing.Apart) {
	n := len(f.Players)
	listed := make([]bool, n*n)
	for _, group := range f.Apart {
		if round < group.First || round > group.Last {
			continue
		}
		for _, p := range group.Players {
			for _, q := range group.Players {
				if p < q && !listed[p*n+q] {
					listed[p*n+q] = true
					pairs = append(pairs, [2]int{p, q})
				}
			}
		}
	}
	return pairs
}

// header is a line that holds one piece of free text.
type header struct {
	code string
	text *string
}

func (f *File) headers() []header {
	return []header{
		{"012", &f.Name}, {"022", &f.City}, {"032", &f.Federation}, {"042", &f.Start}, {"052", &f.End},
		{"092", &f.Type}, {"102", &f.Arbiter}, {"122", &f.Clock}, {"192", &f.System},
	}
}
