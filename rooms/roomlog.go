package rooms

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/chessroom/chessroom/internal/store"
)

// roomLog is a room's log in the store, with the state that it folds to as far as it has been read.
type roomLog struct {
	store store.Store
	key   string
	head  store.Head
	state *state // nil if the room does not exist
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
	entries, err := l.store.Read(ctx, l.key, 1)
	if err != nil {
		return unavailable(err)
	}
	if len(entries) == 0 {
		l.forget()
		return nil
	}
	folded := new(state)
	for i, stored := range entries {
		e, err := decodeEntry(stored.Data)
		if err == nil && i == 0 && !e.opensGame() {
			err = errors.New("the log does not begin with a game")
		}
		if err == nil {
			err = folded.apply(e)
		}
		if err != nil {
			return damaged(stored, err)
		}
	}
	l.head, l.state = entries[len(entries)-1].Head, folded
	return nil
}

func (l *roomLog) forget() { l.head, l.state = store.Head{}, nil }

// advance folds in the entry that follows the head.
func (l *roomLog) advance(stored store.Entry) (*entry, error) {
	e, err := decodeEntry(stored.Data)
	if err != nil {
		return nil, damaged(stored, err)
	}
	next, err := l.state.after(e)
	if err != nil {
		return nil, damaged(stored, err)
	}
	l.head, l.state = stored.Head, next
	return e, nil
}

// damaged does not wrap its cause, which would pass for a fault in the caller's own move or FEN.
func damaged(stored store.Entry, cause error) error {
	return fmt.Errorf("entry %d of the room's log is damaged: %s", stored.Seq, cause.Error())
}

// newEntryID needs only to differ from that of a rival entry with the same seq.
func newEntryID() string { return strconv.FormatUint(rand.Uint64(), 36) }

// append stores e under id and folds it in. It returns store.ErrConflict if the log has moved on.
func (l *roomLog) append(ctx context.Context, id string, e *entry, f *facts) error {
	before := l.state
	if before == nil {
		before = new(state)
	}
	next, err := before.after(e)
	if err != nil {
		return err
	}
	change := store.Change{
		Room: l.key, After: l.head,
		Entry:      store.Entry{Head: store.Head{Seq: l.head.Seq + 1, ID: id}, Data: mustEncode(e)},
		Checkpoint: e.opensGame(),
		Deadline:   next.deadline(f).time(),
		Listing:    l.state.listingChange(next),
		Games:      l.state.gameChanges(l.key, next),
	}
	if err := l.store.Append(ctx, change); err != nil {
		return conflictOrUnavailable(err)
	}
	l.head, l.state = change.Entry.Head, next
	return nil
}

// remove closes the room. It returns store.ErrConflict if the log has moved on.
func (l *roomLog) remove(ctx context.Context, now instant) error {
	games, err := l.state.lastGameChanges(l.key, now)
	if err != nil {
		return err
	}
	if err := l.store.Delete(ctx, store.Removal{Room: l.key, After: l.head, Games: games}); err != nil {
		return conflictOrUnavailable(err)
	}
	l.forget()
	return nil
}

// reschedule moves the room's deadline. It returns store.ErrConflict if the log has moved on.
func (l *roomLog) reschedule(ctx context.Context, f *facts) error {
	return conflictOrUnavailable(l.store.Reschedule(ctx, l.key, l.head, l.state.deadline(f).time()))
}

func conflictOrUnavailable(err error) error {
	if errors.Is(err, store.ErrConflict) {
		return err
	}
	return unavailable(err)
}
