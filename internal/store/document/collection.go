package document

import (
	"context"
	"iter"
	"log/slog"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// pageSize is how many records [Collection.All] holds at once.
const pageSize = 100

// Store is the part of [store.Store] that a collection uses.
type Store interface {
	store.Docs
	store.Notices
}

// Collection is the records of one kind in one store. It is safe for concurrent use, and a process
// should share one. A record that cannot be decoded is [store.ErrDamaged] when it is asked for by
// id, and is left out of every list.
type Collection[T any] struct {
	kind  Kind[T]
	store Store
	skip  damage.Handler
	turns turns
}

// In returns the kind's records in a store. Each damaged one is named once in log.
func (k Kind[T]) In(s Store, log *slog.Logger) *Collection[T] {
	return &Collection[T]{kind: k, store: s, skip: damage.Skip(log), turns: newTurns()}
}

// Get returns a record, or [store.ErrNotFound].
func (c *Collection[T]) Get(ctx context.Context, id string) (value T, err error) {
	doc, err := c.store.Doc(ctx, c.kind.Name, id)
	if err != nil {
		return value, err
	}
	return c.kind.decode(doc)
}

// GetChanged is Get for a caller who holds the record as it was at a head, and is spared decoding it
// again: if the head returned is the one held, the value is zero.
func (c *Collection[T]) GetChanged(ctx context.Context, id string, held store.Head) (value T, head store.Head, err error) {
	doc, err := c.store.Doc(ctx, c.kind.Name, id)
	if err == nil && doc.Head != held {
		value, err = c.kind.decode(doc)
	}
	return value, doc.Head, err
}

// IDs returns the ids of the newest records with a tag, up to a limit, without decoding them.
func (c *Collection[T]) IDs(ctx context.Context, tag string, limit int) (ids []string, err error) {
	for q := (store.DocQuery{Kind: c.kind.Name, Tag: tag}); len(ids) < limit; {
		q.Limit = min(pageSize, limit-len(ids))
		docs, next, err := c.store.ListDocs(ctx, q)
		for _, doc := range docs {
			ids = append(ids, doc.ID)
		}
		if q.Cursor = next; next == "" || err != nil {
			return ids, err
		}
	}
	return ids, nil
}

// Delete removes a record, if there is one.
func (c *Collection[T]) Delete(ctx context.Context, id string) error {
	return c.store.DeleteDoc(ctx, c.kind.Name, id)
}

// Query asks for a page of records, newest first unless it says otherwise.
type Query struct {
	Tag         string // empty for all
	OldestFirst bool
	Cursor      string // empty for the first page
	Limit       int
}

// List returns a page, and the cursor of the next one, which is empty after the last.
func (c *Collection[T]) List(ctx context.Context, q Query) (page []Item[T], next string, err error) {
	docs, next, err := c.store.ListDocs(ctx, store.DocQuery{
		Kind: c.kind.Name, Tag: q.Tag, OldestFirst: q.OldestFirst, Cursor: q.Cursor, Limit: q.Limit,
	})
	return c.items(docs), next, err
}

// All yields every record with a tag, or with any if that is empty, oldest first and in bounded
// memory. An error is the last thing that it yields.
func (c *Collection[T]) All(ctx context.Context, tag string) iter.Seq2[Item[T], error] {
	return func(yield func(Item[T], error) bool) {
		for q := (Query{Tag: tag, OldestFirst: true, Limit: pageSize}); ; {
			page, next, err := c.List(ctx, q)
			if err != nil {
				yield(Item[T]{}, err)
				return
			}
			for _, item := range page {
				if !yield(item, nil) {
					return
				}
			}
			if q.Cursor = next; next == "" {
				return
			}
		}
	}
}

// Claim returns up to limit records that are due, as [store.Docs.ClaimDocs] does. One that is not
// changed meanwhile comes up again when its lease ends.
func (c *Collection[T]) Claim(ctx context.Context, now time.Time, lease time.Duration, limit int) ([]Item[T], error) {
	docs, err := c.store.ClaimDocs(ctx, c.kind.Name, now, lease, limit)
	return c.items(docs), err
}

func (c *Collection[T]) items(docs []store.Doc) []Item[T] {
	items := make([]Item[T], 0, len(docs))
	for _, doc := range docs {
		if value, err := c.kind.decode(doc); err == nil {
			items = append(items, Item[T]{doc.ID, value})
		} else {
			_ = c.skip(damage.Name(doc.Kind, doc.ID), err) // It refuses nothing.
		}
	}
	return items
}

// Watch tells changed the id of each record that is written or deleted, on any node, and has or had
// a tag; of every record if that is empty. An empty id says that some may have been missed. The
// rules of [store.Notices] apply.
func (c *Collection[T]) Watch(ctx context.Context, tag string, changed func(id string)) (stop func(), err error) {
	if tag == "" {
		tag = store.KindTopic(c.kind.Name)
	}
	return c.store.WatchTopic(ctx, tag, func(n store.Notice) {
		if n.Kind == store.Missed || (n.Kind == store.DocChanged && n.DocKind == c.kind.Name) {
			changed(n.ID)
		}
	})
}

// WatchOne is Watch for one record.
func (c *Collection[T]) WatchOne(ctx context.Context, id string, changed func()) (stop func(), err error) {
	return c.Watch(ctx, store.DocTopic(c.kind.Name, id), func(string) { changed() })
}
