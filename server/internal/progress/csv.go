package progress

import (
	"context"
	"errors"
	"io"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/puzzle"
	"github.com/chessroom/chessroom/internal/spreadsheet"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/server/internal/web"
)

type cell struct{ heading, value string }

// cellsOf returns a player's row. Its headings are the same for every report.
func cellsOf(r Report) []cell {
	number := strconv.Itoa
	var clubRating, puzzleRating string
	if r.Rating != nil {
		clubRating = number(r.Rating.Value)
	}
	if r.Puzzles.Tried > 0 {
		puzzleRating = number(r.Puzzles.Rating)
	}
	var lastGame int64
	if len(r.Games.Recent) > 0 && r.Games.Recent[0].EndedAt != nil {
		lastGame = *r.Games.Recent[0].EndedAt
	}
	cells := []cell{
		{"Name", spreadsheet.Text(r.Player.Name)}, {"Club rating", clubRating},
		{"Games", number(r.Games.Played)}, {"Won", number(r.Games.Won)}, {"Drawn", number(r.Games.Drawn)}, {"Lost", number(r.Games.Lost)},
		{"Last game", day(lastGame)},
		{"Exercises done", number(r.Lessons.Done)}, {"Exercises", number(r.Lessons.Total)},
		{"Puzzle rating", puzzleRating}, {"Puzzles tried", number(r.Puzzles.Tried)}, {"Puzzles solved", number(r.Puzzles.Solved)},
		{"Solved unaided", number(r.Puzzles.Unaided)}, {"Stars", number(r.Puzzles.Stars)}, {"Last puzzle", day(r.Puzzles.LastAt)},
		{"Mistakes mended", number(r.Puzzles.Mended)}, {"Mistakes to mend", number(r.Puzzles.Mistakes.Due + r.Puzzles.Mistakes.Later)},
		{"Set puzzles solved", number(r.Sets.Done)}, {"Set puzzles given", number(r.Sets.Total)},
	}
	counts := map[puzzle.Theme]practice.Count{}
	for _, line := range r.Puzzles.Themes {
		counts[line.Theme] = line.Count
	}
	for _, theme := range puzzle.Themes() {
		cells = append(cells, cell{string(theme) + " tried", number(counts[theme].Tried)}, cell{string(theme) + " unaided", number(counts[theme].Unaided)})
	}
	return cells
}

func day(ms int64) string {
	if ms == 0 {
		return ""
	}
	return time.UnixMilli(ms).UTC().Format(time.DateOnly)
}

func headings() (row []string) {
	for _, c := range cellsOf(Report{}) {
		row = append(row, c.heading)
	}
	return row
}

func rowOf(r Report) (row []string) {
	for _, c := range cellsOf(r) {
		row = append(row, c.value)
	}
	return row
}

func answerCSV(r Report, answer *web.Answer) error {
	data, err := spreadsheet.CSV([][]string{headings(), rowOf(r)})
	if err != nil {
		return err
	}
	return answer.File("progress-"+r.Player.Name+".csv", spreadsheet.ContentType, data)
}

// getClassCSV is a download, since a large club takes longer to read than one turn at the gate.
func (a *API) getClassCSV(c *gin.Context) error {
	return a.front.Download(c, "progress.csv", spreadsheet.ContentType, a.sources.writeClass)
}

// writeClass has the members in the order in which they joined, which is that of their class list.
func (s Sources) writeClass(ctx context.Context, w io.Writer) error {
	bounded, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	people, err := s.Roster.All(bounded)
	if err != nil {
		return err
	}
	rows := [][]string{headings()}
	for _, person := range people {
		if !person.Member {
			continue
		}
		switch report, err := s.report(ctx, person.ID); {
		case err == nil:
			rows = append(rows, rowOf(report))
		case !errors.Is(err, admin.ErrNoPlayer): // They may have been erased meanwhile.
			return err
		}
	}
	data, err := spreadsheet.CSV(rows)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
