package redisstore

import (
	"context"
	"strconv"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/cursor"
)

// packListing returns nothing for nil. It includes the age, which a script cannot work out.
func packListing(listing *store.Listing) string {
	if listing == nil {
		return ""
	}
	return pack(strconv.Itoa(int(listing.Shelf)), stamp(listing.Since), age(listing.Since), listing.Pool, string(listing.Data))
}

func readListing(f *fields) store.Listing {
	shelf, since, _ := f.number(), f.stamp(), f.text()
	return store.Listing{Shelf: store.Shelf(shelf), Since: since, Pool: f.text(), Data: []byte(f.text())}
}

// resume returns the member that a page's cursor names; "" for the first page.
func resume(from string) (string, error) {
	if from == "" {
		return "", nil
	}
	place, err := cursor.Parse(from)
	return place.Key, err
}

// nextCursor returns the cursor of the page after hits, if there is one.
func nextCursor(hits []hit, more bool) string {
	if !more {
		return ""
	}
	return cursor.Place{Key: hits[len(hits)-1].member}.String()
}

// Listings implements [store.Lobby].
func (s *Store) Listings(ctx context.Context, from string, limit int) ([]store.Listing, string, error) {
	return s.listings(ctx, scan{index: lobbyKey, keyAt: shelfWidth + stampWidth}, from, limit)
}

// ShelfListings implements [store.Lobby].
func (s *Store) ShelfListings(ctx context.Context, shelf store.Shelf, from string, limit int) ([]store.Listing, string, error) {
	return s.listings(ctx, scan{index: lobbyKey, prefix: strconv.Itoa(int(shelf)), keyAt: stampWidth}, from, limit)
}

// AttendedListings implements [store.Lobby].
func (s *Store) AttendedListings(ctx context.Context, from string, limit int) ([]store.Listing, string, error) {
	return s.listings(ctx, scan{index: attendedKey, keyAt: shelfWidth + stampWidth}, from, limit)
}

const shelfWidth = 1 // a digit

func (s *Store) listings(ctx context.Context, sc scan, from string, limit int) (_ []store.Listing, _ string, err error) {
	if sc.after, err = resume(from); err != nil {
		return nil, "", err
	}
	hits, more, err := s.page(ctx, sc, listingsKey, limit)
	if err != nil {
		return nil, "", err
	}
	next := nextCursor(hits, more)
	page, err := decode(distinct(hits), "the listing of room", unpackListing, s.skip)
	return page, next, err
}

func unpackListing(_, packed string) (store.Listing, error) { return unpack(packed, readListing) }

// Pool implements [store.Lobby].
func (s *Store) Pool(ctx context.Context, pool string, limit int) ([]string, error) {
	hits, err := s.take(ctx, scan{index: poolsKey, prefix: pack(pool), keyAt: stampWidth}, limit)
	var rooms []string
	for _, h := range hits {
		rooms = append(rooms, h.key)
	}
	return rooms, err
}
