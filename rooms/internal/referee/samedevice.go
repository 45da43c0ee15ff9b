package referee

import (
	"fmt"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// In a game on one device its creator has both seats, and acts for whoever is at the board. The two
// can talk to each other, so an offer is granted at once, and nobody is ever waited for.

// SideNames are what the two who share a device are called. An empty one is the creator's own name.
type SideNames struct {
	White string `json:"white,omitempty"`
	Black string `json:"black,omitempty"`
}

// sharer tells apart the two people behind one player. It stays with its seat when colours swap.
type sharer struct {
	Number int `json:"number"`          // 1 or 2
	Alias  int `json:"alias,omitempty"` // the number of their name among the player's aliases
}

func (o *Options) checkSameDevice() error {
	switch {
	case o.SameDevice && (o.Computer != nil || o.Exhibition != nil || o.Clock.isDaily()):
		return words.Refuse(ErrBadRequest, words.New("room.sameDeviceOptions", "a game on one device takes no computer, exhibition or daysPerMove"))
	case !o.SameDevice && o.Names != nil:
		return words.Refuse(ErrBadRequest, words.New("room.namesNeedSameDevice", "only a game on one device takes names"))
	default:
		return nil
	}
}

// GiveAliases names the sides, by colour, in the events that [Open] returned for a game on one device.
func GiveAliases(first []Event, aliases [2]int) {
	for color, alias := range aliases {
		first[0].(*opened).Seats[color].Sharer.Alias = alias
	}
}

// AliasID is the key in [Names] of one of a player's aliases.
func AliasID(player string, number int) string { return fmt.Sprint(player, AliasMark, number) }

// AliasMark parts an [AliasID]. No player's id has one.
const AliasMark = "/"

func (s seat) isShared() bool { return s.Sharer != sharer{} }

// scoreKey is whom a seat's points are counted for.
func (s seat) scoreKey() string {
	if !s.isShared() {
		return s.Player
	}
	return fmt.Sprint("sharer-", s.Sharer.Number)
}

func (g *game) isSameDevice() bool { return g.players[chess.White].isShared() }

// sideFor is the colour for which the player of both seats gives a command.
func (g *game) sideFor(cmd *Command) chess.Color {
	switch {
	case cmd.Type == Resign && cmd.Color != nil:
		return *cmd.Color
	case cmd.Kind == Takeback: // It is the last move that is regretted.
		return g.turn().Other()
	default:
		return g.turn()
	}
}

// leaveBothSeats has no loser, as neither of the two stays behind.
func (s *State) leaveBothSeats(f *Facts) []Event {
	var events []Event
	if g := &s.game; g.status() == Playing && g.canAbort() {
		events = append(events, g.end(Result{Reason: Aborted}, f))
	} else if g.status() == Playing {
		events = append(events, g.end(Result{Reason: Unfinished}, f))
	}
	return append(events, &vacated{Color: chess.White}, &vacated{Color: chess.Black})
}
