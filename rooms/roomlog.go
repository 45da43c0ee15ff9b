package rooms

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// roomLog is a room's log in the store, with the state that it folds to as far as it has been read.
type roomLog struct {
	store store.Store
	key   string
	head  store.Head
	state *referee.State // nil if the room does not exist
}

// errRewound says that the store's log does not go on from the head that was held: the room has a
// new game or is a new room, or a failover lost entries.
var errRewound = errors.New("the log does not go on from here")

// unread returns the entries after the head, or errRewound.
func (l *roomLog) unread(ctx context.Context) ([]store.Entry, error) {
	if l.state == nil {
		return nil, errRewound
	}
	entries, err := l.store.Read(ctx, l.key, l.head.Seq)
	if err != nil {
		return nil, unavailable(err)
	}
	if len(entries) == 0 || entries[0].Head != l.head {
		return nil, errRewound
	}
	return entries[1:], nil
}

// load folds the whole log anew.
func (l *roomLog) load(ctx context.Context) error {
	read, err := l.readAll(ctx)
	if err == nil {
		l.head, l.state = read.head, read.state
	}
	return err
}

// readAll folds a copy of the log as far as it can be read.
func (l *roomLog) readAll(ctx context.Context) (roomLog, error) {
	read := roomLog{store: l.store, key: l.key}
	entries, err := l.store.Read(ctx, l.key, 1)
	if err != nil {
		return read, unavailable(err)
	}
	for _, stored := range entries {
		if _, err := read.advance(stored); err != nil {
			return read, err
		}
	}
	return read, nil
}

func (l *roomLog) forget() { l.head, l.state = store.Head{}, nil }

// advance folds in the entry that follows the head.
func (l *roomLog) advance(stored store.Entry) (*referee.Entry, error) {
	e, err := referee.DecodeEntry(stored.Data)
	if err != nil {
		return nil, damagedEntry(stored, err)
	}
	next, err := l.state.After(e)
	if err != nil {
		return nil, damagedEntry(stored, err)
	}
	l.head, l.state = stored.Head, next
	return e, nil
}

// newEntryID needs only to differ from that of a rival entry with the same seq.
func newEntryID() string { return strconv.FormatUint(rand.Uint64(), 36) }

// append stores e under id and folds it in. It returns store.ErrConflict if the log has moved on.
func (l *roomLog) append(ctx context.Context, id string, e *referee.Entry, f *referee.Facts) error {
	next, err := l.state.After(e)
	if err != nil {
		return err
	}
	change := store.Change{
		Room: l.key, After: l.head,
		Entry:      store.Entry{Head: store.Head{Seq: l.head.Seq + 1, ID: id}, Data: e.Encode()},
		Checkpoint: e.OpensGame(),
		Deadline:   deadlineOf(next, f),
		Listing:    storedListing(l.state.ListingChange(next)),
		Games:      storedGames(l.state.RecordChanges(l.key, next)),
	}
	if l.state == nil {
		change.NewGame = next.ArrangedGame()
	}
	if err := l.store.Append(ctx, change); err != nil {
		return conflictOrUnavailable(err)
	}
	l.head, l.state = change.Entry.Head, next
	return nil
}

// remove closes the room. It returns store.ErrConflict if the log has moved on.
func (l *roomLog) remove(ctx context.Context, now referee.Instant) error {
	games, err := l.state.LastRecordChanges(l.key, now)
	if err != nil {
		return err
	}
	if err := l.store.Delete(ctx, store.Removal{Room: l.key, After: l.head, Games: storedGames(games)}); err != nil {
		return conflictOrUnavailable(err)
	}
	l.forget()
	return nil
}

// reschedule moves the room's deadline. It returns store.ErrConflict if the log has moved on.
func (l *roomLog) reschedule(ctx context.Context, f *referee.Facts) error {
	return conflictOrUnavailable(l.store.Reschedule(ctx, l.key, l.head, deadlineOf(l.state, f)))
}

func conflictOrUnavailable(err error) error {
	if errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrGameExists) {
		return err
	}
	return unavailable(err)
}

func storedListing(listing *referee.Listing) *store.Listing {
	if listing == nil {
		return nil
	}
	return &store.Listing{Shelf: statusShelf[listing.Status], Since: listing.Since, Pool: listing.Pool, Data: listing.Data}
}

func storedGames(changes referee.RecordChanges) (games store.GameChanges) {
	for _, record := range changes.Drop {
		games.Drop = append(games.Drop, store.Game(record))
	}
	for _, record := range changes.Put {
		games.Put = append(games.Put, store.Game(record))
	}
	return games
}
