package sqlitestore

import (
	"context"
	"math"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/cursor"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// putListing replaces a room's listing. Nil leaves it as it is.
func (tx *txn) putListing(room string, listing *store.Listing) error {
	if listing == nil {
		return nil
	}
	err := tx.exec("REPLACE INTO listings (room, shelf, age, pool, data) VALUES (?, ?, ?, ?, ?)",
		room, listing.Shelf, -listing.Since.UnixMilli(), listing.Pool, listing.Data)
	if err != nil {
		return err
	}
	return tx.reshelve(room)
}

// reshelve puts a waiting room on Open (0) if someone seated is present, and else on Unattended (1).
func (tx *txn) reshelve(room string) error {
	return tx.exec(`UPDATE listings SET shelf = 1 - shelf
		WHERE room = ?1 AND shelf = EXISTS (SELECT 1 FROM visitors WHERE room = ?1 AND seated)`, room)
}

// listed is a row of listings.
type listed struct {
	store.Listing
	room string
}

const selectListed = "SELECT room, shelf, -age, pool, data FROM listings "

func listedColumns(l *listed) []any {
	return []any{&l.room, &l.Shelf, millis{&l.Since}, &l.Pool, &l.Data}
}

var listedRows = shape[listed]{listedColumns, func(l listed) string { return damage.Name("the listing of room", l.room) }}

// Listings implements [store.Lobby].
func (s *Store) Listings(ctx context.Context, from string, limit int) ([]store.Listing, string, error) {
	return s.listings(ctx, selectListed+"WHERE "+afterPlace+" ORDER BY shelf, age, room", from, limit, nil)
}

// ShelfListings implements [store.Lobby].
func (s *Store) ShelfListings(ctx context.Context, shelf store.Shelf, from string, limit int) ([]store.Listing, string, error) {
	return s.listings(ctx, selectListed+"WHERE shelf = ?1 AND (age, room) > (?2, ?3) ORDER BY age, room", from, limit, &shelf)
}

// AttendedListings implements [store.Lobby]. CROSS JOIN makes the query start from who is online.
func (s *Store) AttendedListings(ctx context.Context, from string, limit int) ([]store.Listing, string, error) {
	return s.listings(ctx, `SELECT room, shelf, -age, pool, data
		FROM (SELECT DISTINCT room FROM visitors WHERE seated) CROSS JOIN listings USING (room)
		WHERE `+afterPlace+" ORDER BY shelf, age, room", from, limit, nil)
}

const afterPlace = "(shelf, age, room) > (?1, ?2, ?3)"

// listings reads a page by a query whose arguments are a place. onShelf, if set, replaces its shelf.
func (s *Store) listings(ctx context.Context, query, from string, limit int, onShelf *store.Shelf) ([]store.Listing, string, error) {
	after, err := startOfPage(from)
	if err != nil || limit <= 0 {
		return nil, "", err
	}
	if onShelf != nil {
		after.Shelf = *onShelf
	}
	rows, err := listedRows.read(s.reads.session(ctx), s.skip, limit+1, query, after.Shelf, -after.Millis, after.Key)
	if err != nil {
		return nil, "", err
	}
	rows, next := endOfPage(rows, limit, func(l listed) cursor.Place { return placeOf(l.Shelf, l.Since, l.room) })
	page := make([]store.Listing, len(rows))
	for i, row := range rows {
		page[i] = row.Listing
	}
	return page, next, nil
}

// Pool implements [store.Lobby].
func (s *Store) Pool(ctx context.Context, pool string, limit int) ([]string, error) {
	if pool == "" {
		return nil, nil
	}
	return list(s.reads.session(ctx), single[string],
		"SELECT room FROM listings INDEXED BY listings_by_pool WHERE shelf = 0 AND pool = ? ORDER BY age DESC, room LIMIT ?",
		pool, max(0, limit))
}

// startOfPage returns the place that a cursor names, in a list that has the newest first.
func startOfPage(from string) (cursor.Place, error) {
	if from == "" {
		return cursor.Place{Millis: math.MaxInt64}, nil
	}
	return cursor.Parse(from)
}

// endOfPage cuts rows to limit, and returns the cursor of the rest, if there are more.
func endOfPage[T any](rows []T, limit int, place func(T) cursor.Place) ([]T, string) {
	if len(rows) <= limit {
		return rows, ""
	}
	return rows[:limit], place(rows[limit-1]).String()
}

func placeOf(shelf store.Shelf, at time.Time, key string) cursor.Place {
	return cursor.Place{Shelf: shelf, Millis: at.UnixMilli(), Key: key}
}
