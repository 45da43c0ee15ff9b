package storetest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/chessroom/chessroom/internal/store"
)

// allPages follows the cursors of a paged list to its end.
func allPages[T any](f *Fixture, limit int, read func(cursor string) ([]T, string, error)) (all []T) {
	f.T.Helper()
	for cursor := ""; ; {
		page, next, err := read(cursor)
		f.OK(err)
		if len(page) > limit || (next != "" && len(page) < limit) || (cursor != "" && len(page) == 0) {
			f.T.Fatalf("a page of %d with a limit of %d, and next is %q", len(page), limit, next)
		}
		if all, cursor = append(all, page...), next; next == "" {
			return all
		}
	}
}

func (f *Fixture) listings(limit int) []store.Listing {
	f.T.Helper()
	return allPages(f, limit, func(cursor string) ([]store.Listing, string, error) {
		return f.Store.Listings(f.Ctx, cursor, limit)
	})
}

// lobby returns the keys of all listed rooms, read in pages of limit.
func (f *Fixture) lobby(limit int) (rooms []string) {
	f.T.Helper()
	for _, listing := range f.listings(limit) {
		rooms = append(rooms, string(listing.Data))
	}
	return rooms
}

func (f *Fixture) shelfOf(room string) store.Shelf {
	f.T.Helper()
	for _, listing := range f.listings(100) {
		if string(listing.Data) == room {
			return listing.Shelf
		}
	}
	f.T.Fatalf("%q is not listed", room)
	return 0
}

func (f *Fixture) pool(pool string, limit int) []string {
	f.T.Helper()
	return value(f.Store.Pool(f.Ctx, pool, limit))(f)
}

var lobbyRules = []rule{
	{"the lobby is paged shelf by shelf, newest first", func(f *Fixture) {
		random := rand.New(rand.NewPCG(1, 2))
		var want []store.Listing
		for i := range 150 {
			room := fmt.Sprint("room ", i)
			// Few distinct times, so that pages end in the middle of ties.
			change := f.Append(room, listed(store.Shelf(random.IntN(4)), At(random.IntN(10)), ""))
			if change.Listing.Shelf == store.Open {
				f.visit("node", room, seated("ann"))
			}
			want = append(want, *change.Listing)
		}
		f.Append("private")
		slices.SortFunc(want, func(a, b store.Listing) int {
			return cmp.Or(cmp.Compare(a.Shelf, b.Shelf), b.Since.Compare(a.Since), slices.Compare(a.Data, b.Data))
		})
		for _, limit := range []int{1, 7, 50, 150, 1000} {
			f.Equal(f.listings(limit), want)
			for shelf := range store.Finished + 1 {
				got := allPages(f, limit, func(cursor string) ([]store.Listing, string, error) {
					return f.Store.ShelfListings(f.Ctx, shelf, cursor, limit)
				})
				f.Equal(got, slices.DeleteFunc(slices.Clone(want), func(l store.Listing) bool { return l.Shelf != shelf }))
			}
		}
	}},
	{"a listing stays until it is replaced", func(f *Fixture) {
		first := f.Append("room", listed(store.Playing, At(1), "pool"))
		f.Append("room")
		f.Equal(f.listings(10), []store.Listing{*first.Listing})
		second := f.Append("room", listed(store.Finished, At(2), ""))
		f.Equal(f.listings(10), []store.Listing{*second.Listing})
	}},
	{"a waiting room is open while someone seated is present", func(f *Fixture) {
		expect := func(shelf store.Shelf, pool ...string) {
			f.T.Helper()
			f.Equal(f.shelfOf("room"), shelf)
			f.Equal(f.pool("pool", 10), pool)
		}
		f.Append("room", listed(store.Open, At(0), "pool"))
		expect(store.Unattended)
		f.visit("a", "room", watching("bo"))
		expect(store.Unattended)
		f.visit("b", "room", seated("ann"))
		expect(store.Open, "room")
		f.Append("room", listed(store.Unattended, At(1), "pool"))
		expect(store.Open, "room")
		f.visit("b", "room", watching("ann"))
		expect(store.Unattended)
		f.Append("room", listed(store.Playing, At(2), "pool"))
		f.visit("b", "room", seated("ann"))
		expect(store.Playing)
		f.visit("b", "room")
		expect(store.Playing)
	}},
	{"a room is attended while someone seated is present, on any shelf", func(f *Fixture) {
		expect := func(want ...string) {
			f.T.Helper()
			var got []string
			for _, listing := range allPages(f, 1, func(cursor string) ([]store.Listing, string, error) {
				return f.Store.AttendedListings(f.Ctx, cursor, 1)
			}) {
				got = append(got, string(listing.Data))
			}
			f.Equal(got, want)
		}
		f.Append("open", listed(store.Open, At(0), ""))
		f.Append("older", listed(store.Playing, At(1), ""))
		f.Append("newer", listed(store.Playing, At(2), ""))
		f.Append("private")
		f.visit("a", "older", watching("cy"))
		expect()
		for _, room := range []string{"open", "older", "newer", "private"} {
			f.visit("a", room, seated("ann"))
			f.visit("b", room, seated("bo"))
		}
		expect("open", "newer", "older")
		f.Append("newer", listed(store.Finished, At(3), ""))
		f.visit("a", "older")
		expect("open", "older", "newer")
		f.visit("b", "older")
		expect("open", "newer")
		f.visit("a", "open")
		f.visit("b", "open", watching("bo"))
		expect("newer")
	}},
	{"a pool gives its open rooms, oldest first", func(f *Fixture) {
		for i, pool := range []string{"5+3", "5+30", "5+3", "", "5+3"} {
			f.Append(fmt.Sprint(i), listed(store.Open, At(-i), pool))
			f.visit("node", fmt.Sprint(i), seated("ann"))
		}
		f.Equal(f.pool("5+3", 10), []string{"4", "2", "0"})
		f.Equal(f.pool("5+3", 2), []string{"4", "2"})
		f.Equal(f.pool("", 10), []string{})
	}},
	{"a cursor from elsewhere is not found", func(f *Fixture) {
		f.Append("a", listed(store.Playing, At(0), ""))
		f.Append("b", listed(store.Playing, At(0), ""))
		_, next, err := f.Store.Listings(f.Ctx, "", 1)
		f.OK(err)
		for _, cursor := range []string{"1", "nonsense!", "AAAAAAAAAAAAAAAAAAAAAAAA", next[:len(next)-2], next + "AA"} {
			_, _, err := f.Store.Listings(f.Ctx, cursor, 10)
			f.Fails(err, store.ErrNotFound)
			_, _, err = f.Store.EndedGames(f.Ctx, "ann", cursor, 10)
			f.Fails(err, store.ErrNotFound)
		}
	}},
}
