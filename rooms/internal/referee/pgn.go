package referee

import (
	"cmp"
	"strconv"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/chess/pgn"
)

// PGN returns a game that this package made in PGN export format, with each move's clock.
func (g *Game) PGN() []byte {
	record := pgn.Game{Tags: g.tags(), Result: g.Result.pgn()}
	// Both were written by package chess, so neither can fail to parse.
	record.Start, _ = chess.ParseFEN(g.InitialFEN, g.Variant)
	position := record.Start
	for _, played := range g.Moves {
		move, _ := position.ParseUCI(played.UCI)
		position.Apply(move)
		ply := pgn.Move{Move: move}
		if played.ClockMs != nil && !g.TimeControl.isDaily() {
			ply.Comments = []string{pgn.Clock(millis(*played.ClockMs).duration())}
		}
		record.Moves = append(record.Moves, ply)
	}
	return record.Append(nil)
}

func (g *Game) tags() []pgn.Tag {
	var tags []pgn.Tag
	add := func(name, value string) { tags = append(tags, pgn.Tag{Name: name, Value: value}) }

	add("Event", cmp.Or(g.Event, "Casual game"))
	add("Site", "Chessroom")
	add("Round", cmp.Or(g.Round, "-"))
	addPlayer := func(side string, player *Player) {
		if player == nil {
			return
		}
		if add(side, player.Name); player.Bot {
			add(side+"Title", "BOT")
		}
	}
	addPlayer("White", g.White)
	addPlayer("Black", g.Black)
	if g.StartedAt != nil {
		started := Instant(*g.StartedAt).Time().UTC()
		add("Date", started.Format("2006.01.02"))
		add("UTCTime", started.Format("15:04:05"))
	}
	switch tc := g.TimeControl; {
	case tc == nil:
		add("TimeControl", "-")
	case tc.isDaily():
		add("TimeControl", "1/"+strconv.FormatInt(int64(tc.perMove()/second), 10))
	case tc.WhiteInitialMs == tc.BlackInitialMs:
		add("TimeControl", tc.pgn(tc.InitialMs))
	default: // The standard tag has no form for odds.
		add("TimeControl", tc.pgn(tc.InitialMs))
		add("WhiteTimeControl", tc.pgn(tc.WhiteInitialMs))
		add("BlackTimeControl", tc.pgn(tc.BlackInitialMs))
	}
	add("Termination", g.Result.termination())
	if g.Opening != nil {
		add("ECO", g.Opening.ECO)
		add("Opening", g.Opening.Name)
	}
	return tags
}

// pgn rounds to whole seconds, which are all that the standard allows.
func (tc *GameTime) pgn(initialMs int64) string {
	seconds := func(ms int64) string { return strconv.FormatInt(int64((millis(ms)+second/2)/second), 10) }
	return seconds(initialMs) + "+" + seconds(tc.IncrementMs)
}

func (r *Result) pgn() string {
	switch {
	case r == nil || !r.counts():
		return "*"
	case r.Winner == nil:
		return "1/2-1/2"
	case *r.Winner == chess.White:
		return "1-0"
	default:
		return "0-1"
	}
}

// termination is the value of the Termination tag, from the PGN standard's list.
func (r *Result) termination() string {
	if r == nil {
		return "unterminated"
	}
	switch r.Reason {
	case Timeout:
		return "time forfeit"
	case Abandoned, Aborted, Forfeit:
		return "abandoned"
	case Unfinished:
		return "unterminated"
	case Length, Adjudication:
		return "adjudication"
	default:
		return "normal"
	}
}
