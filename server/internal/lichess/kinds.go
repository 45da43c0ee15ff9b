package lichess

import (
	"strings"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/rooms"
)

// lichess-bot sets up its board by these names.
var (
	standard     = variant{"standard", "Standard", "Std"}
	chess960     = variant{"chess960", "Chess960", "960"}
	fromPosition = variant{"fromPosition", "From Position", "FEN"}
)

// startPosition stands for the FEN of a standard game.
const startPosition = "startpos"

// headOf describes a game that begins at fen, or at its variant's own start if that is empty.
func headOf(id string, rules chess.Variant, fen string, clock *rooms.TimeControl) gameHead {
	head := gameHead{ID: id, Variant: standard, Speed: speedOf(clock)}
	if rules == chess.Chess960 {
		head.Variant = chess960
	} else if fen != "" && fen != chess.StartFEN {
		head.Variant = fromPosition
	}
	return head
}

func headOfGame(g *rooms.Game) gameHead { return headOf(g.ID, g.Variant, g.InitialFEN, clockOf(g)) }

func clockOf(g *rooms.Game) *rooms.TimeControl {
	if g.TimeControl == nil {
		return nil
	}
	return &g.TimeControl.TimeControl
}

const correspondence = "correspondence"

// speeds are told apart by a clock's time for movesExpected moves.
var speeds = []struct {
	name string
	from time.Duration
}{{"ultraBullet", 0}, {"bullet", 30 * time.Second}, {"blitz", 3 * time.Minute}, {"rapid", 8 * time.Minute}, {"classical", 25 * time.Minute}}

const movesExpected = 40

func expectedTime(clock *rooms.TimeControl) time.Duration {
	return time.Duration(clock.InitialMs+movesExpected*clock.IncrementMs) * time.Millisecond
}

func isRealTime(clock *rooms.TimeControl) bool { return clock != nil && clock.DaysPerMove == 0 }

func speedOf(clock *rooms.TimeControl) string {
	name := correspondence
	for _, speed := range speeds {
		if isRealTime(clock) && expectedTime(clock) >= speed.from {
			name = speed.name
		}
	}
	return name
}

// perf is the key of the rating that lichess would keep for such a game.
func (h gameHead) perf() string {
	if h.Variant == chess960 {
		return chess960.Key
	}
	return h.Speed
}

func (h gameHead) perfName() perfName {
	key := h.perf()
	return perfName{Name: strings.ToUpper(key[:1]) + key[1:]}
}

func statusOf(g *rooms.Game) status {
	if g.Status == rooms.Waiting {
		return status{10, "created"}
	}
	if g.Result == nil {
		return status{20, "started"}
	}
	switch reason := g.Result.Reason; {
	case reason == rooms.Aborted || reason == rooms.Unfinished:
		return status{25, "aborted"}
	case reason == rooms.Checkmate:
		return status{30, "mate"}
	case reason == rooms.Stalemate:
		return status{32, "stalemate"}
	case reason == rooms.Timeout:
		return status{35, "outoftime"}
	case reason == rooms.Forfeit:
		return status{37, "noStart"}
	case g.Result.Winner == nil:
		return status{34, "draw"}
	case reason == rooms.Resignation:
		return status{31, "resign"}
	case reason == rooms.Abandoned:
		return status{33, "timeout"}
	default:
		return status{38, "unknownFinish"}
	}
}

func winnerOf(g *rooms.Game) string {
	if g.Result == nil || g.Result.Winner == nil {
		return ""
	}
	return g.Result.Winner.String()
}

// valueOf reads a time that may be absent as zero.
func valueOf(ms *int64) int64 {
	if ms == nil {
		return 0
	}
	return *ms
}

const msPerSecond = int64(time.Second / time.Millisecond)
