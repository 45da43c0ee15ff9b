package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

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

// A lobbyView is a choice of the public rooms, in an order.
type lobbyView uint8

const (
	wholeLobby lobbyView = iota
	liveLobby
)

// lobbyEntry is a listing that has been read.
type lobbyEntry struct {
	shelf store.Shelf
	line  *referee.LobbyLine
}

// Lobby returns up to limit rooms (zero for the usual 50) from a cursor (empty for the first page).
func (s *Service) Lobby(ctx context.Context, cursor string, limit int) (*Lobby, error) {
	return s.lobbyPage(ctx, wholeLobby, cursor, limit)
}

// LiveLobby is [Service.Lobby] with only what is worth a visit: first the rooms with a player in
// them, then those set up for a game whose host is away. Each takes only its own cursors.
func (s backstage) LiveLobby(ctx context.Context, cursor string, limit int) (*Lobby, error) {
	return s.lobbyPage(ctx, liveLobby, cursor, limit)
}

func (s *Service) lobbyPage(ctx context.Context, view lobbyView, cursor string, limit int) (*Lobby, error) {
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
	read := s.allEntries
	if view == liveLobby {
		read = s.liveEntries
	}
	page, next, err := read(ctx, cursor, limit)
	if err != nil {
		return nil, pageError(err)
	}
	rooms, err := s.lobbyRooms(ctx, view, page)
	if err != nil {
		return nil, err
	}
	return &Lobby{Players: players, Rooms: rooms, Next: next}, nil
}

func (s *Service) allEntries(ctx context.Context, cursor string, limit int) ([]lobbyEntry, string, error) {
	page, next, err := s.backend.Store.Listings(ctx, cursor, limit)
	return s.readListings(page), next, err
}

// awayMark begins a cursor into the second part of the live lobby. A store's cursor has no dot.
const awayMark = "away."

// awayReads bounds the search for invitations among the rooms that players have left.
const awayReads = 4

func (s *Service) liveEntries(ctx context.Context, cursor string, limit int) (entries []lobbyEntry, next string, err error) {
	cursor, away := strings.CutPrefix(cursor, awayMark)
	if !away {
		page, next, err := s.backend.Store.AttendedListings(ctx, cursor, limit)
		entries = slices.DeleteFunc(s.readListings(page), func(e lobbyEntry) bool {
			return e.shelf == store.Finished && e.line.WasCalledOff()
		})
		if err != nil || next != "" {
			return entries, next, err
		}
		cursor = ""
	}
	for reads := 0; reads < awayReads && len(entries) < limit; reads++ {
		page, next, err := s.backend.Store.ShelfListings(ctx, store.Unattended, cursor, limit-len(entries))
		for _, e := range s.readListings(page) {
			if e.line.IsInvitation() {
				entries = append(entries, e)
			}
		}
		if cursor = next; err != nil || cursor == "" {
			return entries, "", err
		}
	}
	return entries, awayMark + cursor, nil
}

func pageError(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return words.Refuse(ErrBadRequest, words.New("room.badCursor", "the cursor is not one that this server gave"))
	}
	return unavailable(err)
}

// readListings leaves out those that are not to be shown.
func (s *Service) readListings(page []store.Listing) (entries []lobbyEntry) {
	for _, listing := range page {
		if line := s.readListing(listing); line != nil {
			entries = append(entries, lobbyEntry{listing.Shelf, line})
		}
	}
	return entries
}

func (s *Service) readListing(listing store.Listing) *referee.LobbyLine {
	line, err := referee.ReadListing(listing.Data)
	if err != nil {
		_ = s.noteDamage("listing", string(listing.Data), damageError{err}) // It costs only its own line.
	}
	return line
}

func (s *Service) lobbyRooms(ctx context.Context, view lobbyView, page []lobbyEntry) ([]LobbyRoom, error) {
	var people []string
	for _, e := range page {
		people = append(people, e.line.People()...)
	}
	names, err := namesOf(ctx, s.backend, people)
	if err != nil {
		return nil, err
	}
	if view == liveLobby { // An invitation is void once its host is barred.
		page = slices.DeleteFunc(page, func(e lobbyEntry) bool {
			return shelfStatus[e.shelf] == Waiting && slices.ContainsFunc(e.line.People(), func(id string) bool { return names[id].Barred })
		})
	}
	rooms := make([]LobbyRoom, len(page))
	for i, e := range page {
		rooms[i] = e.line.View(shelfStatus[e.shelf], e.shelf == store.Open, names)
	}
	return rooms, nil
}
