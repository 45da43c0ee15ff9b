package document

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"hash/maphash"
	mathrand "math/rand/v2"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// ErrRemove is what a change returns to delete the record, provided that it is still as it saw it.
var ErrRemove = errors.New("remove the record")

// maxPause bounds the random wait after a conflict, which keeps nodes from colliding in step.
const maxPause = 20 * time.Millisecond

// Create stores a record unless its id is taken, and returns the one that the id then has.
func (c *Collection[T]) Create(ctx context.Context, id string, value T) (T, error) {
	return c.Change(ctx, id, func(stored *T, exists bool) error {
		if !exists {
			*stored = value
		}
		return nil
	})
}

// Update is Change for a record that must exist, and else returns [store.ErrNotFound].
func (c *Collection[T]) Update(ctx context.Context, id string, change func(*T) error) (T, error) {
	return c.Change(ctx, id, func(value *T, exists bool) error {
		if !exists {
			return store.ErrNotFound
		}
		return change(value)
	})
}

// Change reads a record, lets change edit it, stores it by compare-and-set and returns it. A record
// that does not exist begins as the zero T. An error from change stores nothing and is returned,
// and an edit that changes nothing writes nothing.
//
// After a conflict it begins again, for at most [store.Timeout] in all. A write whose reply was
// lost can look like a conflict, so change may meet its own result, and must then leave it alone:
// "add game g unless it is there", never "add one". It must not call the collection.
func (c *Collection[T]) Change(ctx context.Context, id string, change func(value *T, exists bool) error) (T, error) {
	var none T
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	turn := c.turns.of(id)
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	for {
		value, doc, after, err := c.prepare(ctx, id, change)
		if err == nil && doc.Head != after {
			if err = c.store.PutDoc(ctx, doc, after); errors.Is(err, store.ErrConflict) {
				time.Sleep(mathrand.N(maxPause))
				continue
			}
		}
		if err != nil {
			return none, err
		}
		return value, nil
	}
}

// prepare returns the write that a change asks for. If it needs none, doc's head is after.
func (c *Collection[T]) prepare(ctx context.Context, id string, change func(*T, bool) error) (value T, doc store.Doc, after store.Head, err error) {
	old, err := c.store.Doc(ctx, c.kind.Name, id)
	exists := err == nil
	if exists {
		value, err = c.kind.decode(old)
	}
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return value, doc, after, err
	}
	switch err = change(&value, exists); {
	case errors.Is(err, ErrRemove):
		doc, err = store.Doc{Kind: c.kind.Name, ID: id}, nil
	case err == nil:
		doc, err = c.kind.encode(id, value)
	}
	if doc.Head = old.Head; !sameContent(doc, old) {
		doc.Head = store.Head{Seq: old.Head.Seq + 1, ID: rand.Text()}
	}
	return value, doc, old.Head, err
}

func sameContent(a, b store.Doc) bool {
	return bytes.Equal(a.Data, b.Data) && slices.Equal(a.Tags, b.Tags) &&
		a.At.UnixMilli() == b.At.UnixMilli() && a.Due.UnixMilli() == b.Due.UnixMilli()
}

// turns lines up a process's changes to one record, so that n at once cost n writes, and not n²
// conflicts. Records share a fixed number of them.
type turns struct {
	seed  maphash.Seed
	locks [64]chan struct{}
}

func newTurns() (t turns) {
	t.seed = maphash.MakeSeed()
	for i := range t.locks {
		t.locks[i] = make(chan struct{}, 1)
	}
	return t
}

func (t *turns) of(id string) chan struct{} {
	return t.locks[maphash.String(t.seed, id)%uint64(len(t.locks))]
}
