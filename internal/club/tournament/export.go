package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/trf"
	"github.com/chessroom/chessroom/internal/spreadsheet"
	"github.com/chessroom/chessroom/internal/words"
)

// TRF returns the report of a Swiss or a round robin, with those ratings that are given by id.
func (sh *Sheet) TRF(ratings map[string]int) ([]byte, error) {
	s := sh.state
	n := s.numbering()
	file := trf.File{
		Name: s.Settings.Name, Arbiter: sh.organiser.Name, Clock: s.Settings.Clock.seconds(),
		Planned: s.plannedRounds(), Rounds: s.history(n).Rounds,
	}
	switch {
	case s.Settings.Format == pairing.SwissFormat:
		file.System, file.FirstColor = trf.Dutch, new(s.firstColor())
	case s.Settings.Double:
		file.System = trf.DoubleRoundRobin
	case s.isRoundRobin():
		file.System = trf.RoundRobin
	default:
		return nil, words.Refuse(ErrBadRequest, words.New("tournament.noTrf", "a TRF file cannot hold an arena or a ladder"))
	}
	for _, e := range sh.entrants {
		player := trf.Player{Name: e.Name, Rating: ratings[e.ID], Rank: len(sh.entrants)}
		if line := sh.parts[e.ID].Standing; line != nil {
			player.Rank = line.Rank
		}
		file.Players = append(file.Players, player)
	}
	for r, round := range s.Rounds {
		file.Start = cmp.Or(file.Start, day(round.StartedAt, "2006/01/02"))
		for _, pair := range n.apart(round.Apart) {
			file.Apart = append(file.Apart, trf.Apart{First: r + 1, Last: r + 1, Players: pair[:]})
		}
	}
	if s.FinishedAt != 0 {
		file.End = day(s.FinishedAt, "2006/01/02")
	}
	return file.Encode()
}

func day(ms int64, layout string) string { return time.UnixMilli(ms).UTC().Format(layout) }

func (c *Clock) seconds() string {
	if c == nil {
		return ""
	}
	return fmt.Sprintf("%d+%d", c.InitialMs/1000, c.IncrementMs/1000)
}

// CSV returns the standings.
func (sh *Sheet) CSV() ([]byte, error) {
	number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	rows := [][]string{{"Rank", "Name", "Points"}}
	for _, measure := range sh.tieBreaks {
		rows[0] = append(rows[0], string(measure))
	}
	for _, line := range sh.standings {
		row := []string{strconv.Itoa(line.Rank), spreadsheet.Text(line.Player.Name), number(line.Points)}
		for _, measure := range sh.tieBreaks {
			row = append(row, number(line.TieBreaks[measure]))
		}
		rows = append(rows, row)
	}
	return spreadsheet.CSV(rows)
}

// PlayedBoards returns the boards that have a game to export: all but byes, forfeits that had no
// room, and those that are yet to have any.
func (sh *Sheet) PlayedBoards() (boards []BoardView) {
	for _, round := range sh.rounds {
		for _, b := range round.Boards {
			if b.Game != "" || b.Result != nil && slices.Contains(playedResults, *b.Result) {
				boards = append(boards, b)
			}
		}
	}
	return boards
}

var pgnResults = map[history.Result]string{
	history.WhiteWins: "1-0", history.BlackWins: "0-1", history.Draw: "1/2-1/2",
	history.WhiteByForfeit: "1-0", history.BlackByForfeit: "0-1",
}

// AppendPGN appends a board's game with the result that counts. game is nil if its moves are not known.
func (sh *Sheet) AppendPGN(text []byte, b BoardView, game *pgn.Game) []byte {
	if game == nil {
		start, _ := chess.ParseFEN(chess.StartFEN, chess.Standard) // It is valid.
		game = &pgn.Game{Start: start, Result: "*", Tags: []pgn.Tag{
			{Name: "Site", Value: "Chessroom"}, {Name: "Date", Value: day(sh.rounds[b.Round-1].StartedAt, "2006.01.02")},
		}}
	}
	set := func(name, value string) {
		game.Tags = append(slices.DeleteFunc(game.Tags, func(t pgn.Tag) bool { return t.Name == name }), pgn.Tag{Name: name, Value: value})
	}
	if b.Result != nil {
		result := cmp.Or(pgnResults[*b.Result], "*")
		if b.Entered && b.Game != "" && result != game.Result {
			set("Termination", "adjudication")
		}
		game.Result = result
	}
	set("Event", sh.state.Settings.Name)
	set("Round", Place{b.Round, b.Board}.String())
	set("White", b.White.Name)
	set("Black", b.Black.Name)
	set("Result", game.Result)
	return game.Append(text)
}
