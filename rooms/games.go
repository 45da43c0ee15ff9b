package rooms

import (
	"context"
	"errors"
	"slices"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// GameList is one player's games, newest first.
type GameList struct {
	Current []ListedGame `json:"current"` // waiting or running; on the first page only
	Ended   []ListedGame `json:"ended"`
	Next    string       `json:"next,omitempty"` // the cursor of the next page
}

// ListedGame is a game in its own player's list, who may know its room.
type ListedGame struct {
	GameSummary
	Room string `json:"room,omitempty"` // until the game ends

	// DueAt is when the side to move runs out of time, while a daily game's clock runs.
	DueAt int64 `json:"dueAt,omitempty"`
	// Unread counts what others have said since the player was last in a daily game's room.
	Unread int `json:"unread,omitempty"`
}

// Game returns a game by its id, whether it is waiting, running or finished.
func (s *Service) Game(ctx context.Context, id string) (*Game, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for range 2 { // The game may end, and its room move on, between the two reads.
		record, err := s.gameRecord(ctx, id)
		if err != nil {
			return nil, err
		}
		if record.Data != nil {
			game, err := archivedGame(ctx, s.backend, record)
			return game, s.noteDamage("game", id, err)
		}
		room, err := s.roomByKey(ctx, record.Room)
		if err == nil && room.Game.ID == id {
			return &room.Game, nil
		}
		if err != nil && !errors.Is(err, ErrRoomNotFound) {
			return nil, err
		}
	}
	return nil, ErrGameNotFound
}

func (s *Service) gameRecord(ctx context.Context, id string) (store.Game, error) {
	record, err := s.backend.Store.Game(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return record, ErrGameNotFound
	}
	return record, s.noteDamage("game", id, unavailable(err))
}

func readRecord(record store.Game) (referee.EndedGame, error) {
	game, err := referee.ReadRecord(referee.Record(record))
	if err != nil {
		return game, damageError{err}
	}
	return game, nil
}

func readRecordWithNames(ctx context.Context, b *backend.Backend, record store.Game) (referee.EndedGame, referee.Names, error) {
	game, err := readRecord(record)
	if err != nil {
		return game, nil, err
	}
	names, err := namesOf(ctx, b, game.People())
	return game, names, err
}

func archivedGame(ctx context.Context, b *backend.Backend, record store.Game) (*Game, error) {
	g, names, err := readRecordWithNames(ctx, b, record)
	if err != nil {
		return nil, err
	}
	return new(g.View(names)), nil
}

// Games returns a page of a player's games from a cursor, which is empty for the first page. It
// leaves out those that are damaged.
func (s *Service) Games(ctx context.Context, player, cursor string) (*GameList, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	list := &GameList{Current: []ListedGame{}, Ended: []ListedGame{}}
	if cursor == "" {
		records, err := s.backend.Store.CurrentGames(ctx, player)
		if err != nil {
			return nil, unavailable(err)
		}
		if list.Current, err = s.currentGames(ctx, records); err != nil {
			return nil, err
		}
		if list.Current, err = s.withUnread(ctx, player, list.Current); err != nil {
			return nil, err
		}
	}
	records, next, err := s.backend.Store.EndedGames(ctx, player, cursor, gamesPageSize)
	if err != nil {
		return nil, pageError(err)
	}
	list.Next = next
	for _, record := range records {
		g, names, err := readRecordWithNames(ctx, s.backend, record)
		if errors.Is(s.noteDamage("game", record.ID, err), ErrDamaged) {
			continue
		}
		if err != nil {
			return nil, err
		}
		list.Ended = append(list.Ended, ListedGame{GameSummary: g.Summary(names)})
	}
	return list, nil
}

func (s *Service) currentGames(ctx context.Context, records []store.Game) ([]ListedGame, error) {
	games := []ListedGame{}
	for _, record := range records {
		room, err := s.roomByKey(ctx, record.Room)
		switch {
		case errors.Is(err, ErrRoomNotFound) || errors.Is(err, ErrDamaged):
		case err != nil:
			return nil, err
		case room.Game.ID == record.ID && room.Status != Finished:
			games = append(games, ListedGame{GameSummary: room.Game.GameSummary, Room: room.Name, DueAt: s.dueAt(&room.Game)})
		}
	}
	return games, nil
}

// WatchGames gives deliver a player's waiting and running games before it returns, and again
// whenever one opens, starts or ends through any node, or a daily one has a new turn or unread chat,
// until stop is called. deliver must not block or change the list, and may still be called just after stop.
func (s backstage) WatchGames(ctx context.Context, player string, deliver func([]ListedGame)) (stop func(), err error) {
	if player == "" {
		return nil, ErrNoPlayer
	}
	var shown []ListedGame
	var shownRecords []store.Game
	begun := false
	stop, err = s.node.Follow(ctx, store.PlayerTag(player), func(ctx context.Context) error {
		records, err := s.backend.Store.CurrentGames(ctx, player)
		if err != nil {
			return err
		}
		games, same := shown, begun && slices.EqualFunc(records, shownRecords, isSameRecord)
		if !same {
			if games, err = s.currentGames(ctx, records); err != nil {
				return causeOf(err)
			}
		}
		if games, err = s.withUnread(ctx, player, games); err != nil || same && slices.Equal(games, shown) {
			return causeOf(err)
		}
		shown, shownRecords, begun = games, records, true
		deliver(games)
		return nil
	})
	return stop, unavailable(err)
}

func isSameRecord(a, b store.Game) bool {
	return a.ID == b.ID && a.At.Equal(b.At) && slices.Equal(a.Players, b.Players)
}
