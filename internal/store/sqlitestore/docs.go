package sqlitestore

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/cursor"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

const (
	docFields        = "kind, id, seq, head, at, due, tags, data"
	selectDocs       = "SELECT " + docFields + " FROM docs "
	selectTaggedDocs = `SELECT kind, id, seq, head, d.at, due, tags, data FROM doc_tags t CROSS JOIN docs d USING (kind, id)
		WHERE tag = ? AND t.kind = ? `
)

func docColumns(d *store.Doc) []any {
	return []any{&d.Kind, &d.ID, &d.Head.Seq, &d.Head.ID, millis{&d.At}, millis{&d.Due}, jsonArray{&d.Tags}, &d.Data}
}

var docRows = shape[store.Doc]{docColumns, func(d store.Doc) string { return damage.Name("document", d.Kind+"/"+d.ID) }}

// hasDocs reports whether the tables of documents exist. Only a tool can meet a store without them.
func (s *Store) hasDocs(db session) (bool, error) {
	if s.serving {
		return true, nil
	}
	format, err := db.format()
	return format >= store.DocsFormat, err
}

// PutDoc implements [store.Docs].
func (s *Store) PutDoc(ctx context.Context, doc store.Doc, after store.Head) error {
	if err := doc.Check(); err != nil {
		return err
	}
	return s.write(ctx, func(tx *txn) error {
		if has, err := s.hasDocs(tx.session); !has {
			return cmp.Or(err, store.ErrOlderFormat)
		}
		var held store.Head
		err := tx.get("SELECT seq, head FROM docs WHERE kind = ? AND id = ?", args{doc.Kind, doc.ID}, &held.Seq, &held.ID)
		missing := errors.Is(err, store.ErrNotFound)
		switch {
		case err != nil && !missing:
			return err
		case missing && doc.Data == nil, held == doc.Head && doc.Data != nil:
			return nil
		case held != after:
			return store.ErrConflict
		}
		return tx.changeDoc(doc)
	})
}

// DeleteDoc implements [store.Docs].
func (s *Store) DeleteDoc(ctx context.Context, kind, id string) error {
	return s.write(ctx, func(tx *txn) error {
		if has, err := s.hasDocs(tx.session); !has {
			return err
		}
		return tx.changeDoc(store.Doc{Kind: kind, ID: id})
	})
}

// changeDoc stores or deletes a document, and tells its topics.
func (tx *txn) changeDoc(doc store.Doc) error {
	before, err := list(tx.session, single[string], "SELECT tag FROM doc_tags WHERE kind = ? AND id = ?", doc.Kind, doc.ID)
	if err != nil {
		return err
	}
	switch {
	case doc.Data != nil:
		err = tx.putDoc(doc)
	case len(before) > 0:
		doc.Tags, err = nil, tx.deleteDoc(doc.Kind, doc.ID)
	default:
		return nil
	}
	topics := append(doc.Topics(), before...)
	slices.Sort(topics)
	for _, topic := range slices.Compact(topics) {
		if topic != "" {
			tx.announce(topic, store.Notice{Kind: store.DocChanged, DocKind: doc.Kind, ID: doc.ID})
		}
	}
	return err
}

// putDoc leaves alone the rows of tags that stay as they are, of which a tournament has hundreds.
func (tx *txn) putDoc(doc store.Doc) error {
	tags, err := json.Marshal(doc.Tags)
	if err != nil {
		return err
	}
	indexed, err := json.Marshal(append([]string{""}, doc.Tags...))
	if err != nil {
		return err
	}
	due := sql.NullInt64{Int64: doc.Due.UnixMilli(), Valid: !doc.Due.IsZero()}
	err = tx.exec("INSERT INTO docs ("+docFields+`, wake) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?6)
		ON CONFLICT DO UPDATE SET seq = ?3, head = ?4, at = ?5, due = ?6, wake = ?6, tags = ?7, data = ?8`,
		doc.Kind, doc.ID, doc.Head.Seq, doc.Head.ID, doc.At.UnixMilli(), due, string(tags), doc.Data)
	if err != nil {
		return err
	}
	values := args{doc.Kind, doc.ID, doc.At.UnixMilli(), string(indexed)}
	err = tx.exec("DELETE FROM doc_tags WHERE kind = ? AND id = ? AND (at != ? OR tag NOT IN (SELECT value FROM json_each(?)))", values...)
	if err != nil {
		return err
	}
	return tx.exec("INSERT OR IGNORE INTO doc_tags (kind, id, at, tag) SELECT ?, ?, ?, value FROM json_each(?)", values...)
}

func (tx *txn) deleteDoc(kind, id string) error {
	if err := tx.exec("DELETE FROM doc_tags WHERE kind = ? AND id = ?", kind, id); err != nil {
		return err
	}
	return tx.exec("DELETE FROM docs WHERE kind = ? AND id = ?", kind, id)
}

// eraseDocs deletes a player's own documents, and every copy of them in the file.
func (tx *txn) eraseDocs(player string) error {
	owned, err := list(tx.session, func(d *store.Doc) []any { return []any{&d.Kind, &d.ID} },
		"SELECT kind, id FROM doc_tags WHERE tag = ?", store.OwnerTag(player))
	if err != nil {
		return err
	}
	for _, doc := range owned {
		if err := tx.changeDoc(doc); err != nil {
			return err
		}
	}
	if err := tx.rewrite("doc_tags"); err != nil {
		return err
	}
	return tx.rewrite("docs")
}

// Doc implements [store.Docs].
func (s *Store) Doc(ctx context.Context, kind, id string) (doc store.Doc, err error) {
	db := s.reads.session(ctx)
	if has, err := s.hasDocs(db); !has {
		return doc, cmp.Or(err, store.ErrNotFound)
	}
	err = db.get(selectDocs+"WHERE kind = ? AND id = ?", args{kind, id}, docColumns(&doc)...)
	return doc, err
}

// ListDocs implements [store.Docs].
func (s *Store) ListDocs(ctx context.Context, q store.DocQuery) ([]store.Doc, string, error) {
	db := s.reads.session(ctx)
	if has, err := s.hasDocs(db); !has {
		return nil, "", err
	}
	after, err := startOfPage(q.Cursor)
	if err != nil || q.Limit <= 0 {
		return nil, "", err
	}
	if q.OldestFirst && q.Cursor == "" {
		after.Millis = math.MinInt64
	}
	docs, err := docRows.read(db, s.skip, q.Limit+1, listDocsQuery(q.OldestFirst), q.Tag, q.Kind, after.Millis, after.Key)
	if err != nil {
		return nil, "", err
	}
	docs, next := endOfPage(docs, q.Limit, func(d store.Doc) cursor.Place { return placeOf(0, d.At, d.ID) })
	return docs, next, nil
}

func listDocsQuery(oldestFirst bool) string {
	if oldestFirst {
		return selectTaggedDocs + "AND (t.at, t.id) > (?, ?) ORDER BY t.at, t.id"
	}
	return selectTaggedDocs + "AND (t.at, t.id) < (?, ?) ORDER BY t.at DESC, t.id DESC"
}

// ClaimDocs implements [store.Docs].
func (s *Store) ClaimDocs(ctx context.Context, kind string, now time.Time, lease time.Duration, limit int) ([]store.Doc, error) {
	const awake = "SELECT rowid FROM docs WHERE kind = ?1 AND wake <= ?2"
	db := s.reads.session(ctx)
	if has, err := s.hasDocs(db); !has {
		return nil, err
	}
	var some bool
	if err := db.get("SELECT EXISTS ("+awake+")", args{kind, now.UnixMilli()}, &some); err != nil || !some {
		return nil, err
	}
	return writeFor(ctx, s, func(tx *txn) ([]store.Doc, error) {
		return docRows.read(tx.session, s.skip, unlimited,
			"UPDATE docs SET wake = ?3 WHERE rowid IN ("+awake+" ORDER BY wake LIMIT ?4) RETURNING "+docFields,
			kind, now.UnixMilli(), now.Add(lease).UnixMilli(), max(0, limit))
	})
}

func (s session) eachDoc(visit func(store.Doc) error) error {
	return walk(store.Doc{}, func(after store.Doc) ([]store.Doc, error) {
		return docRows.read(s, damage.Refuse, pageSize, selectDocs+"WHERE (kind, id) > (?, ?) ORDER BY kind, id", after.Kind, after.ID)
	}, visit)
}
