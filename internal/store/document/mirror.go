package document

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// mirrorTrust is the longest that a mirror relies on notices, which can be lost.
const mirrorTrust = 20 * time.Second

// Mirror tells its owner what has changed among the records with a tag, so that the owner can keep
// something derived from all of them. It reads only when it is asked, and decodes only what is new.
// One goroutine at a time may use it.
type Mirror[T any] struct {
	records *Collection[T]
	tag     string

	heads    map[string]store.Head // of the records that the owner has
	listedAt time.Time

	mu      sync.Mutex
	noticed map[string]struct{} // ids; the empty one stands for all
}

// Mirror follows the records with a tag until stop is called. ctx bounds only the call.
func (c *Collection[T]) Mirror(ctx context.Context, tag string) (m *Mirror[T], stop func(), err error) {
	m = &Mirror[T]{records: c, tag: tag, heads: map[string]store.Head{}, noticed: map[string]struct{}{}}
	stop, err = c.Watch(ctx, tag, m.notice)
	return m, stop, err
}

func (m *Mirror[T]) notice(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.noticed[id] = struct{}{}
}

// Sync calls changed with each record that is new or different since the last call, and with nil for
// each that is gone, damaged or without the tag. After an error, the next call makes up the rest.
func (m *Mirror[T]) Sync(ctx context.Context, changed func(id string, value *T)) error {
	m.mu.Lock()
	noticed := m.noticed
	m.noticed = map[string]struct{}{}
	m.mu.Unlock()

	var err error
	if _, missed := noticed[""]; missed || len(noticed) > pageSize || time.Since(m.listedAt) > mirrorTrust {
		err = m.readAll(ctx, changed)
	} else {
		err = m.readEach(ctx, slices.Collect(maps.Keys(noticed)), changed)
	}
	if err != nil {
		m.notice("")
	}
	return err
}

func (m *Mirror[T]) readAll(ctx context.Context, changed func(string, *T)) error {
	began, unlisted := time.Now(), maps.Clone(m.heads)
	for q := (store.DocQuery{Kind: m.records.kind.Name, Tag: m.tag, OldestFirst: true, Limit: pageSize}); ; {
		docs, next, err := m.records.store.ListDocs(ctx, q)
		if err != nil {
			return err
		}
		for _, doc := range docs {
			delete(unlisted, doc.ID)
			m.take(doc, changed)
		}
		if q.Cursor = next; next == "" {
			break
		}
	}
	m.listedAt = began
	return m.readEach(ctx, slices.Collect(maps.Keys(unlisted)), changed)
}

func (m *Mirror[T]) readEach(ctx context.Context, ids []string, changed func(string, *T)) error {
	for _, id := range ids {
		doc, err := m.records.store.Doc(ctx, m.records.kind.Name, id)
		switch {
		case err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDamaged):
			return err
		case err == nil && slices.Contains(doc.Tags, m.tag):
			m.take(doc, changed)
		default:
			delete(m.heads, id)
			changed(id, nil)
		}
	}
	return nil
}

func (m *Mirror[T]) take(doc store.Doc, changed func(string, *T)) {
	if m.heads[doc.ID] == doc.Head {
		return
	}
	m.heads[doc.ID] = doc.Head
	if items := m.records.items([]store.Doc{doc}); len(items) > 0 {
		changed(doc.ID, &items[0].Value)
	} else {
		changed(doc.ID, nil)
	}
}
