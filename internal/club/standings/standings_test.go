package standings

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/trf"
	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

// played reads rounds such as "A 1-0 B, C bye". A is the first player.
func played(players int, rounds ...string) history.History {
	h := history.History{Players: players}
	for _, text := range rounds {
		var round history.Round
		for board := range strings.SplitSeq(text, ",") {
			fields := strings.Fields(board)
			b := history.Alone(int(fields[0][0]-'A'), history.Result(strings.Trim(fields[1], "*")))
			if len(fields) == 3 {
				b.Black = int(fields[2][0] - 'A')
			}
			round = append(round, b)
		}
		h.Rounds = append(h.Rounds, round)
	}
	return h
}

// summary writes each row as its rank, player and points, and what puts it below the last.
func summary(table Table, err error) string {
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, row := range table.Rows {
		text := fmt.Sprintf("%d.%c %v", row.Rank, 'A'+row.Player, row.Points)
		if gap := row.Above; gap != nil && gap.By != Points && gap.By != "" {
			text += fmt.Sprintf(" (%s %v:%v)", gap.By, gap.Mine, gap.Theirs)
		}
		rows = append(rows, text)
	}
	return strings.Join(rows, ", ")
}

func TestTables(t *testing.T) {
	allPlayAll := played(4, "A 1-0 D, B 1-0 C", "D 1/2-1/2 C, A 0-1 B", "B -+ D, C 0-1 A")
	cutShort := played(4, "A 0-1 D, B 1-0 C", "D -+ C, A 1-0 B", "B +- D, C 0-1 A")
	streak := played(3, "A 1-0 B, A 1-0 C, A +- B, A 1-0 C, A 1/2-1/2 B, A 1-0 C, B * C")
	for _, c := range []struct{ name, got, want string }{
		{"before any round all share first place", summary(Swiss(played(2))), "1.A 0, 1.B 0"},
		{"an unfinished game counts for nothing", summary(Swiss(played(4, "A 1-0 C, D * B"))), "1.A 1, 2.C 0, 3.B 0 (BH 0:1), 3.D 0"},
		{
			"a Swiss goes on to the opponents' points",
			summary(Swiss(played(6, "A 1-0 D, E 0-1 B, C 1/2-1/2 F", "B 1/2-1/2 A, D 1-0 C, F 1-0 E"))),
			"1.A 1.5, 2.B 1.5 (BH 1.5:2.5), 3.F 1.5 (BH-C1 0.5:1.5), 4.D 1, 5.C 0.5, 6.E 0",
		},
		{"the winner of their game goes first", summary(RoundRobin(allPlayAll, nil, 3)), "1.B 2, 2.A 2 (DE 2:1), 3.D 1.5, 4.C 0.5"},
		{
			"a forfeit is an encounter in a round robin",
			summary(RoundRobin(cutShort, nil, 3)), "1.A 2, 2.B 2 (DE 2:1), 3.C 1, 4.D 1 (DE 2:1)",
		},
		{"an early withdrawal is struck out", summary(RoundRobin(cutShort, []int{3}, 3)), "1.A 2, 2.B 1, 3.C 0"},
		{"a late withdrawal stays", summary(RoundRobin(allPlayAll, []int{1}, 3)), "1.B 2, 2.A 2 (DE 2:1), 3.D 1.5, 4.C 0.5"},
		{"an arena gives 2 and 1", summary(Arena(streak, false)), "1.A 11, 2.B 1, 3.C 0"},
		{"a streak doubles up to its first draw, but not a forfeit", summary(Arena(streak, true)), "1.A 14, 2.B 1, 3.C 0"},
		{"every draw scores", summary(Arena(played(2, "A 1/2-1/2 B, B 1/2-1/2 A, A 1/2-1/2 B"), true)), "1.A 3, 1.B 3"},
		{"a ladder starts in start order", summary(Ladder(played(4))), "1.A 30, 2.B 24, 3.C 18, 4.D 12"},
		{
			"a win earns the loser's value, a bye two thirds of one's own, and never coming nothing",
			summary(Ladder(played(4, "A 0-1 B, C bye"))), "1.B 54, 2.A 30, 3.C 30 (previous 3:1), 4.D 12",
		},
		{
			// B is now worth 30 and A 24, so B has 30 + 24 for the old win + 10 for the absence.
			"old games are valued anew, and an absence earns a third",
			summary(Ladder(played(4, "A 0-1 B, C bye", "A 1/2-1/2 C"))), "1.B 64, 2.C 42, 3.A 33, 4.D 12",
		},
		{
			"only as many absences earn as rounds were attended",
			summary(Ladder(played(3, "A 1-0 B", "B -- C", "B -- C"))), "1.A 50, 2.B 18, 3.C 12",
		},
	} {
		if c.got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, c.got, c.want)
		}
	}
}

func TestARowHasItsCellsAndBothNeighbors(t *testing.T) {
	table, err := Swiss(played(3, "A 1-0 B, C halfBye"))
	if err != nil {
		t.Fatal(err)
	}
	want := Row{
		Player: 2, Rank: 2, Points: 0.5,
		TieBreaks: map[Measure]float64{DirectEncounter: 0, BuchholzCut1: 0, Buchholz: 0.5, SonnebornBerger: 0.25, Wins: 0, GamesWon: 0},
		Cells:     []Cell{{history.Entry{Opponent: history.Nobody, Outcome: history.GivenHalf}, 0.5}},
		Above:     &Gap{0, Points, 0.5, 1},
		Below:     &Gap{1, Points, 0.5, 0},
	}
	if diff := cmp.Diff(want, table.Rows[1]); diff != "" {
		t.Error(diff)
	}
	if got, want := table.Rows[2].Cells[0].Entry, (history.Entry{Opponent: 0, Color: chess.Black, Outcome: history.Lost}); got != want {
		t.Errorf("the loser's cell is %+v", got)
	}
}

func TestSwissAgreesWithTheReferenceTieBreaks(t *testing.T) {
	tables := map[string]Table{}
	for _, want := range shareddata.Rows(t, "tournaments/tiebreaks.tsv") {
		name := want[0]
		if _, ok := tables[name]; !ok {
			text, err := os.ReadFile(shareddata.Path(t, "tournaments/"+name))
			if err != nil {
				t.Fatal(err)
			}
			file, err := trf.Read(bytes.NewReader(text))
			if err != nil {
				t.Fatal(err)
			}
			if tables[name], err = Swiss(file.History()); err != nil {
				t.Fatal(err)
			}
		}
		table := tables[name]
		var numbers []float64
		for _, text := range want[1:] {
			n, _ := strconv.ParseFloat(text, 64)
			numbers = append(numbers, n)
		}
		row := table.Rows[slices.Index(table.Ranking(), int(numbers[0])-1)]
		got := []float64{float64(row.Player + 1), float64(row.Rank), row.Points}
		for _, m := range table.TieBreaks {
			got = append(got, row.TieBreaks[m])
		}
		if !slices.Equal(got, numbers) {
			t.Errorf("%s: player, rank, points and %v are %v, want %v", name, table.TieBreaks, got, numbers)
		}
	}
	if len(tables) < 30 {
		t.Errorf("only %d tournaments were compared", len(tables))
	}
}
