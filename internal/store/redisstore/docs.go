package redisstore

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// A document lies in the partition of its id. Its members in the index of tags are each a tag, its
// kind, its stamp and its key.

// anyHead, in place of a packed head, makes a write unconditional.
const anyHead = "*"

func docKey(kind, id string) string { return pack(kind) + id }

func splitDocKey(key string) (kind, id string) {
	f := fields{rest: key}
	kind = f.text()
	return kind, f.rest
}

// packDoc returns nothing for a document that is to be deleted.
func packDoc(doc store.Doc) string {
	if doc.Data == nil {
		return ""
	}
	var due string
	if !doc.Due.IsZero() {
		due = millis(doc.Due)
	}
	return pack(strconv.FormatInt(doc.Head.Seq, 10), doc.Head.ID, stamp(doc.At), due, string(doc.Data)) + pack(doc.Tags...)
}

func unpackDoc(key, packed string) (doc store.Doc, err error) {
	f := fields{rest: packed}
	doc.Kind, doc.ID = splitDocKey(key)
	doc.Head, doc.At = readHead(&f), f.stamp()
	doc.Due, err = parseMillis(f.text())
	doc.Data, doc.Tags = []byte(f.text()), f.remaining()
	return doc, cmp.Or(f.err, err)
}

// docsOf returns the documents of those hits that still have one.
func docsOf(hits []hit, damaged damage.Handler) (docs []store.Doc, err error) {
	for _, h := range hits {
		if h.record == "" {
			continue
		}
		if doc, err := unpackDoc(h.key, h.record); err == nil {
			docs = append(docs, doc)
		} else if err := damaged(damage.Name("document", doc.Kind+"/"+doc.ID), err); err != nil {
			return nil, err
		}
	}
	return docs, nil
}

// putDocCall publishes on the channels that begin with channelPrefix, and on none without one.
func putDocCall(doc store.Doc, after, channelPrefix string) *redis.Cmd {
	untagged := store.Doc{Kind: doc.Kind, ID: doc.ID} // The script finds the tags, old and new.
	return putDocScript.call(docKeys(doc.Kind, doc.ID),
		doc.Kind, doc.ID, after, packHead(doc.Head), packDoc(doc), channelPrefix, pack(untagged.Topics()...))
}

// PutDoc implements [store.Docs].
func (s *Store) PutDoc(ctx context.Context, doc store.Doc, after store.Head) error {
	if err := doc.Check(); err != nil {
		return err
	}
	if !s.serving {
		if format, err := s.Format(ctx); err != nil || format < store.DocsFormat {
			return cmp.Or(err, store.ErrOlderFormat)
		}
	}
	return s.apply(ctx, putDocCall(doc, packHead(after), s.topicChannel("")))
}

// DeleteDoc implements [store.Docs].
func (s *Store) DeleteDoc(ctx context.Context, kind, id string) error {
	return s.apply(ctx, putDocCall(store.Doc{Kind: kind, ID: id}, anyHead, s.topicChannel("")))
}

// Doc implements [store.Docs].
func (s *Store) Doc(ctx context.Context, kind, id string) (store.Doc, error) {
	key := docKey(kind, id)
	packed, err := s.do(ctx, command("hget", partitionOf(id).key(docsKey), key)).Text()
	if err != nil {
		return store.Doc{}, err
	}
	return unpackDoc(key, packed)
}

// ListDocs implements [store.Docs].
func (s *Store) ListDocs(ctx context.Context, q store.DocQuery) ([]store.Doc, string, error) {
	after, err := resume(q.Cursor)
	if err != nil {
		return nil, "", err
	}
	sc := scan{index: docTagsKey, prefix: pack(q.Tag, q.Kind), after: after, descending: !q.OldestFirst, keyAt: stampWidth}
	hits, more, err := s.page(ctx, sc, docsKey, q.Limit)
	if err != nil {
		return nil, "", err
	}
	docs, err := docsOf(distinct(hits), s.skip)
	// One may have lost the tag since the index was read.
	docs = slices.DeleteFunc(docs, func(d store.Doc) bool { return q.Tag != "" && !slices.Contains(d.Tags, q.Tag) })
	return docs, nextCursor(hits, more), err
}

// ClaimDocs implements [store.Docs].
func (s *Store) ClaimDocs(ctx context.Context, kind string, now time.Time, lease time.Duration, limit int) ([]store.Doc, error) {
	ids, err := s.claim(ctx, dueKey+kind, now, lease, limit)
	if err != nil {
		return nil, err
	}
	hits := make([]hit, len(ids))
	for i, id := range ids {
		hits[i] = hit{partition: partitionOf(id), key: docKey(kind, id)}
	}
	if err := s.fetch(ctx, docsKey, hits); err != nil {
		return nil, err
	}
	return docsOf(hits, s.skip)
}

// eraseDocs deletes a player's own documents, of every kind.
func (s *Store) eraseDocs(ctx context.Context, player string) error {
	owned := scan{index: docTagsKey, prefix: pack(store.OwnerTag(player))}
	replies, err := s.doInEach(ctx, func(p partition) *redis.Cmd { return owned.read(p, "", -1) })
	if err != nil {
		return err
	}
	var calls []*redis.Cmd
	for _, reply := range replies {
		for _, member := range texts(reply.Val()) {
			if _, place := splitDocKey(strings.TrimPrefix(member, owned.prefix)); len(place) > stampWidth {
				kind, id := splitDocKey(place[stampWidth:])
				calls = append(calls, putDocCall(store.Doc{Kind: kind, ID: id}, anyHead, s.topicChannel("")))
			}
		}
	}
	return s.doAll(ctx, calls...)
}

// eachDocPage visits every document, some at a time. One that changes meanwhile is not missed.
func (s *Store) eachDocPage(ctx context.Context, visit func([]hit) error) error {
	for p := range roomPartitions {
		if err := s.eachField(ctx, p, docsKey, visit); err != nil {
			return err
		}
	}
	return nil
}

// wipeDue removes each kind's sets of due documents, which only the documents themselves name.
func (s *Store) wipeDue(ctx context.Context) error {
	return s.eachDocPage(ctx, func(hits []hit) error {
		var cmds []*redis.Cmd
		for _, h := range hits {
			kind, id := splitDocKey(h.key)
			cmds = append(cmds, unlink(partitionOf(id).keys(dueKey+kind)))
		}
		return s.doAll(ctx, cmds...)
	})
}
