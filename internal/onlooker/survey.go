package onlooker

import "context"

// Survey looks into many rooms, again and again. It keeps those of its last look, so that the next
// reads only what has happened since. It is safe for concurrent use.
type Survey interface {
	// Look returns those of the rooms with these keys that exist, in the same order.
	Look(ctx context.Context, keys []string) ([]Glimpse, error)
}

// Glimpse is a room as a host sees it in a list.
type Glimpse struct {
	Name         string
	Private      bool
	Status       string  // converts to a room's
	White, Black *Player // nil if the seat is free
	Plies        int
	// Damaged marks a room whose log cannot be read. Only its name is known.
	Damaged bool
	// Visitors are the ids of the players who are there, and an id for each visit without a session.
	Visitors []string
}
