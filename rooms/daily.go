package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

func isDailyClock(clock *TimeControl) bool { return clock != nil && clock.DaysPerMove != 0 }

func isDaily(game *GameSummary) bool {
	return game.TimeControl != nil && isDailyClock(&game.TimeControl.TimeControl)
}

// mayStartDailyGame counts the daily games among a player's open ones. It reads their logs and takes
// no room's turn, since the caller may hold one.
func (s *Service) mayStartDailyGame(ctx context.Context, open []store.Game) error {
	daily := 0
	for _, record := range open {
		log := roomLog{store: s.backend.Store, key: record.Room}
		if err := log.load(ctx); err != nil && !errors.Is(err, ErrDamaged) {
			return err
		}
		if log.state != nil && log.state.IsDaily() {
			daily++
		}
	}
	if daily >= maxDailyGames {
		return words.Refuse(ErrTooManyRooms, words.New("room.tooManyDailyGames", "%d of them may have days for a move",
			words.Arg("max", maxDailyGames)))
	}
	return nil
}

// dueAt is zero unless game, which has just been read, is a daily one whose clock runs.
func (s *Service) dueAt(game *Game) int64 {
	if !isDaily(&game.GameSummary) || game.Clock.Running == nil {
		return 0
	}
	left := game.Clock.WhiteMs
	if *game.Clock.Running == chess.Black {
		left = game.Clock.BlackMs
	}
	return s.node.Now().UnixMilli() + left
}

// withUnread returns a copy of player's games, with the unread chat of the daily ones counted.
func (s *Service) withUnread(ctx context.Context, player string, games []ListedGame) (_ []ListedGame, err error) {
	games = slices.Clone(games)
	for i := range games {
		if game := &games[i]; isDaily(&game.GameSummary) && !s.cfg.NoChat {
			if game.Unread, err = s.unread(ctx, player, game); err != nil && !errors.Is(err, store.ErrDamaged) {
				return nil, unavailable(err)
			}
		}
	}
	return games, nil
}

// unread needs no mark of its own: the store knows when a player last left a room, on any device.
func (s *Service) unread(ctx context.Context, player string, game *ListedGame) (count int, err error) {
	key := names.Key(game.Room)
	lines, err := s.backend.Store.ChatLines(ctx, key)
	if err != nil || len(lines) == 0 {
		return 0, err
	}
	presence, err := s.backend.Store.Presence(ctx, key)
	if err != nil || slices.Contains(presence.Online, player) {
		return 0, err
	}
	for _, line := range lines {
		if line.Player != player && line.SpectatedGame != game.ID && line.AtMs > presence.Since[player].UnixMilli() {
			count++
		}
	}
	return count, nil
}

// announceUnread has players' lists count again.
func (r *liveRoom) announceUnread(players ...string) {
	for _, player := range players {
		r.service.announce(store.PlayerTag(player), "")
	}
}
