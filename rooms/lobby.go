package rooms

import (
	"cmp"
	"context"
	"errors"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// Lobby is one page of the public rooms, open seats first.
type Lobby struct {
	Players int         `json:"players"` // distinct players in any room or lobby
	Rooms   []LobbyRoom `json:"rooms"`
	Next    string      `json:"next,omitempty"` // the cursor of the next page
}

var statusShelf = map[Status]store.Shelf{Waiting: store.Open, Playing: store.Playing, Finished: store.Finished}

var shelfStatus = map[store.Shelf]Status{
	store.Open: Waiting, store.Unattended: Waiting, store.Playing: Playing, store.Finished: Finished,
}

// Lobby returns up to limit rooms (zero for the usual 50) from a cursor (empty for the first page).
func (s *Service) Lobby(ctx context.Context, cursor string, limit int) (*Lobby, error) {
	limit = cmp.Or(limit, lobbyPageSize)
	if err := referee.CheckRange("limit", limit, 1, maxLobbyPageSize); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	players, err := s.census.count(ctx)
	if err != nil {
		return nil, err
	}
	page, next, err := s.backend.Store.Listings(ctx, cursor, limit)
	if err != nil {
		return nil, pageError(err)
	}
	rooms, err := s.lobbyRooms(ctx, page)
	if err != nil {
		return nil, err
	}
	return &Lobby{Players: players, Rooms: rooms, Next: next}, nil
}

func pageError(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return words.Refuse(ErrBadRequest, words.New("room.badCursor", "the cursor is not one that this server gave"))
	}
	return unavailable(err)
}

func (s *Service) lobbyRooms(ctx context.Context, page []store.Listing) ([]LobbyRoom, error) {
	lines := make([]*referee.LobbyLine, len(page))
	var people []string
	for i, listing := range page {
		line, err := referee.ReadListing(listing.Data)
		if err != nil {
			_ = s.noteDamage("listing", string(listing.Data), damageError{err}) // It costs only its own line.
		}
		if line != nil {
			lines[i], people = line, append(people, line.People()...)
		}
	}
	names, err := namesOf(ctx, s.backend, people)
	if err != nil {
		return nil, err
	}
	rooms := make([]LobbyRoom, 0, len(page))
	for i, line := range lines {
		if shelf := page[i].Shelf; line != nil {
			rooms = append(rooms, line.View(shelfStatus[shelf], shelf == store.Open, names))
		}
	}
	return rooms, nil
}
