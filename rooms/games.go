package rooms

import (
	"context"
	"errors"
	"fmt"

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
}

// Game returns a game by its id, whether it is waiting, running or finished.
func (s *Service) Game(ctx context.Context, id string) (*Game, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	for range 2 { // The game may end, and its room move on, between the two reads.
		record, err := s.backend.Store.Game(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			break
		}
		if err != nil {
			return nil, unavailable(err)
		}
		if record.Data != nil {
			return archivedGame(ctx, s.backend, record)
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

func archivedGame(ctx context.Context, b *backend.Backend, record store.Game) (*Game, error) {
	g, names, err := unarchiveWithNames(ctx, b, record)
	if err != nil {
		return nil, err
	}
	return new(g.View(names)), nil
}

func unarchiveWithNames(ctx context.Context, b *backend.Backend, record store.Game) (referee.EndedGame, referee.Names, error) {
	g, err := referee.ReadRecord(referee.Record(record))
	if err != nil {
		return g, nil, fmt.Errorf("game %s is damaged: %s", record.ID, err.Error())
	}
	names, err := namesOf(ctx, b, g.People())
	return g, names, err
}

// Games returns a page of a player's games from a cursor, which is empty for the first page.
func (s *Service) Games(ctx context.Context, player, cursor string) (*GameList, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	list := &GameList{Current: []ListedGame{}, Ended: []ListedGame{}}
	if cursor == "" {
		if err := s.listCurrentGames(ctx, player, list); err != nil {
			return nil, err
		}
	}
	records, next, err := s.backend.Store.EndedGames(ctx, player, cursor, gamesPageSize)
	if err != nil {
		return nil, pageError(err)
	}
	list.Next = next
	for _, record := range records {
		g, names, err := unarchiveWithNames(ctx, s.backend, record)
		if err != nil {
			return nil, err
		}
		list.Ended = append(list.Ended, ListedGame{GameSummary: g.Summary(names)})
	}
	return list, nil
}

func (s *Service) listCurrentGames(ctx context.Context, player string, list *GameList) error {
	records, err := s.backend.Store.CurrentGames(ctx, player)
	if err != nil {
		return unavailable(err)
	}
	for _, record := range records {
		room, err := s.roomByKey(ctx, record.Room)
		if err != nil && !errors.Is(err, ErrRoomNotFound) {
			return err
		}
		if err == nil && room.Game.ID == record.ID && room.Status != Finished {
			list.Current = append(list.Current, ListedGame{GameSummary: room.Game.GameSummary, Room: room.Name})
		}
	}
	return nil
}
