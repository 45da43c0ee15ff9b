package bots

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/rooms"
)

const maxMishaps = 10

// losses are the ways to lose a game that say something of the program, and not of its chess.
var losses = map[rooms.Reason]MishapKind{rooms.Forfeit: NeverMoved, rooms.Abandoned: Disconnected, rooms.Timeout: TooSlow}

// mishapsOf joins a bot's refused moves with its games. A refused move in a game's last position is
// why that game was lost, and so stands for the loss.
func mishapsOf(bot string, faults []bots.Fault, ended []rooms.ListedGame) []Mishap {
	all := []Mishap{}
	for _, fault := range faults {
		m := Mishap{Kind: IllegalMove, At: fault.At.UnixMilli(), Game: fault.Game, FEN: fault.FEN, Move: fault.Move}
		if fault.Kind == bots.OutOfTurn {
			m.Kind = OutOfTurn
		}
		if blackToMove := strings.Contains(fault.FEN, " b "); blackToMove == (m.Kind == IllegalMove) {
			m.Color = chess.Black
		}
		all = append(all, m)
	}
	for _, game := range ended {
		loss, lost := lossIn(game.GameSummary, bot)
		cause := slices.IndexFunc(all, func(m Mishap) bool { return m.Kind == IllegalMove && m.Game == game.ID && m.FEN == game.FEN })
		if lost && cause >= 0 {
			all[cause].Lost = true
		} else if lost {
			all = append(all, loss)
		}
	}
	slices.SortStableFunc(all, func(a, b Mishap) int { return cmp.Compare(b.At, a.At) })
	return all[:min(len(all), maxMishaps)]
}

func lossIn(game rooms.GameSummary, bot string) (loss Mishap, lost bool) {
	if game.Result == nil || game.EndedAt == nil {
		return loss, false
	}
	loss = Mishap{Kind: losses[game.Result.Reason], At: *game.EndedAt, Game: game.ID, FEN: game.FEN, Lost: true}
	if game.Black != nil && game.Black.ID == bot {
		loss.Color = chess.Black
	}
	if winner := game.Result.Winner; winner != nil {
		return loss, loss.Kind != "" && *winner != loss.Color
	}
	return loss, loss.Kind == NeverMoved // Neither came.
}
