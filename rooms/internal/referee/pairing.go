package referee

import (
	"fmt"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/words"
)

// PoolFor names the rooms in which someone who asks for this clock can be paired.
func PoolFor(clock *TimeControl) (string, error) {
	if err := clock.validate(); err != nil {
		return "", err
	}
	pool := poolFor(clock)
	if pool == "" {
		return "", words.Refuse(ErrBadRequest, words.New("room.pairingOdds", "quick pairing gives both players the same time"))
	}
	return pool, nil
}

// PairableGame returns the id of the game that waits here for player, who asked for pool.
func (s *State) PairableGame(pool, player string, f *Facts) (id string, waits bool) {
	return s.game.id, s.pool() == pool && (!s.hostHasGone(f) || s.IsSeated(player))
}

// poolFor names the rooms that have this clock. A clock with odds has no pool.
func poolFor(clock *TimeControl) string {
	if clock == nil {
		return "untimed"
	}
	if creator, opponent := clock.initials(); creator != opponent {
		return ""
	}
	return fmt.Sprintf("%d+%d", clock.InitialMs, clock.IncrementMs)
}

// pool is empty unless someone waits here for an ordinary game with anyone.
func (s *State) pool() string {
	ordinary := !s.settings.Private && s.settings.Variant == chess.Standard && s.settings.FEN == ""
	if !ordinary || s.game.status() != Waiting || s.IsDeserted() || s.hasComputer() {
		return ""
	}
	return poolFor(s.settings.Clock)
}

// hostHasGone tells a host who has been and gone from one who is still on the way.
func (s *State) hostHasGone(f *Facts) bool {
	host := peopleIn(s.seats)[0]
	return !f.online(host) && f.lastCameOrWent(host) != 0
}
