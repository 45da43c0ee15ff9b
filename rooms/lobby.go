package rooms

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
)

// Lobby is one page of the public rooms, open seats first.
type Lobby struct {
	Players int         `json:"players"` // distinct players in any room or lobby
	Rooms   []LobbyRoom `json:"rooms"`
	Next    string      `json:"next,omitempty"` // the cursor of the next page
}

// LobbyRoom is a room as the lobby lists it. Its status is Waiting whenever a seat is free.
type LobbyRoom struct {
	Name        string        `json:"name"`
	Status      Status        `json:"status"`
	Open        bool          `json:"open"` // a seat is free and its host is there
	White       *Player       `json:"white"`
	Black       *Player       `json:"black"`
	Variant     chess.Variant `json:"variant"`
	TimeControl *GameTime     `json:"timeControl"`
	CustomStart bool          `json:"customStart"`
}

// listed is the stored form of a room's line in the lobby.
type listed struct {
	Settings settings `json:"settings"`
	Seats    [2]seat  `json:"seats"`
	Deserted bool     `json:"deserted,omitempty"` // about to close, and not shown
}

var shelfStatus = map[store.Shelf]Status{
	store.Open: Waiting, store.Unattended: Waiting, store.Playing: Playing, store.Finished: Finished,
}

// listingChange is next's line in the lobby, or nil if it is the same as that of s, which is nil
// for a new room.
func (s *state) listingChange(next *state) *store.Listing {
	if next.settings.Private || s != nil && s.hasSameSeats(next) && s.game.status() == next.game.status() {
		return nil
	}
	shelf := store.Finished
	switch {
	case next.hasFreeSeat() && !next.isDeserted():
		shelf = store.Open
	case next.game.status() == Playing:
		shelf = store.Playing
	}
	return &store.Listing{
		Shelf: shelf, Since: next.changedAt.time(), Pool: next.pool(),
		Data: mustEncode(listed{Settings: next.settings, Seats: next.seats, Deserted: next.isDeserted()}),
	}
}

// Lobby returns up to limit rooms (zero for the usual 50) from a cursor (empty for the first page).
func (s *Service) Lobby(ctx context.Context, cursor string, limit int) (*Lobby, error) {
	limit = cmp.Or(limit, lobbyPageSize)
	if err := checkRange("limit", limit, 1, maxLobbyPageSize); err != nil {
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
	lines := make([]listed, len(page))
	var people []string
	for i, listing := range page {
		if err := json.Unmarshal(listing.Data, &lines[i]); err != nil {
			return nil, fmt.Errorf("a line of the lobby is damaged: %w", err)
		}
		people = append(people, peopleIn(lines[i].Seats)...)
	}
	names, err := namesOf(ctx, s.backend, people)
	if err != nil {
		return nil, err
	}
	rooms := make([]LobbyRoom, 0, len(page))
	for i, line := range lines {
		if line.Deserted {
			continue
		}
		rooms = append(rooms, LobbyRoom{
			Name: line.Settings.Name, Status: shelfStatus[page[i].Shelf], Open: page[i].Shelf == store.Open,
			White: names.player(line.Seats[chess.White]), Black: names.player(line.Seats[chess.Black]),
			Variant: line.Settings.Variant, TimeControl: gameTime(line.Settings.Clock, line.Seats),
			CustomStart: line.Settings.FEN != "",
		})
	}
	return rooms, nil
}
