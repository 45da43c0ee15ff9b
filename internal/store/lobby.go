package store

import (
	"context"
	"time"
)

// Shelf is a section of the lobby.
type Shelf uint8

// The shelves, in the order in which the lobby shows them.
const (
	// Open holds the waiting rooms in which someone seated is present. A room that is listed as
	// Open or Unattended is moved between the two by the store, as its presence changes.
	Open Shelf = iota
	Unattended
	Playing
	Finished
)

// Listing is a public room's line in the lobby. A private room never has one.
type Listing struct {
	Shelf Shelf
	Since time.Time // orders a shelf
	// Pool groups the Open rooms that quick pairing may fill. Empty for none.
	Pool string
	Data []byte
}

// Lobby is the index of public rooms. A read costs about the same however many rooms exist.
type Lobby interface {
	// Listings returns up to limit listings, shelf by shelf and newest first on each, from cursor
	// ("" for the first page). next is "" on the last page. A cursor that it did not make gets
	// ErrNotFound.
	Listings(ctx context.Context, cursor string, limit int) (page []Listing, next string, err error)

	// ShelfListings is Listings for one shelf.
	ShelfListings(ctx context.Context, shelf Shelf, cursor string, limit int) (page []Listing, next string, err error)

	// AttendedListings is Listings for the rooms in which someone seated is present. Its cost may
	// grow with the number of people online.
	AttendedListings(ctx context.Context, cursor string, limit int) (page []Listing, next string, err error)

	// Pool returns the keys of up to limit Open rooms of a pool, oldest first.
	Pool(ctx context.Context, pool string, limit int) ([]string, error)
}
