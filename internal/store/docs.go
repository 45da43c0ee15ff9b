package store

import (
	"context"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"
)

// The limits of a document, past which PutDoc returns ErrInvalid.
const (
	MaxDocBytes = 4 << 20 // of its Data
	MaxDocTags  = 2048
	MaxDocKey   = 256 // bytes in its kind, its id and each tag
)

// Doc is the one stored form of all that is not a room, a game or a player. Package document gives
// it types. It holds players' ids, and never their names.
type Doc struct {
	Kind, ID string
	Head     Head // Seq counts the writes, and ID names the last
	Data     []byte
	Tags     []string
	At       time.Time // orders lists
	Due      time.Time // from when it can be claimed; zero for never
}

// DocQuery asks for a page of a kind's documents, in the order of At and then of ID.
type DocQuery struct {
	Kind        string
	Tag         string // empty for all of the kind
	OldestFirst bool
	Cursor      string // as for [Lobby.Listings]
	Limit       int
}

// Docs holds documents. Each change sends a DocChanged notice to [Doc.Topics], as they were before
// it and as they are after it.
type Docs interface {
	// PutDoc stores doc, whose Seq is after.Seq + 1, or deletes it if its Data is nil. It returns
	// ErrConflict unless the stored document has the head after, which is zero for none. If the
	// store is already as the call would leave it, as after a lost reply, it returns nil.
	PutDoc(ctx context.Context, doc Doc, after Head) error

	// DeleteDoc deletes a document, if there is one, whatever its head and however damaged.
	DeleteDoc(ctx context.Context, kind, id string) error

	// Doc returns a document, or ErrNotFound.
	Doc(ctx context.Context, kind, id string) (Doc, error)

	// ListDocs returns a page, at a cost that does not depend on what else is stored. next is ""
	// on the last page.
	ListDocs(ctx context.Context, query DocQuery) (page []Doc, next string, err error)

	// ClaimDocs returns up to limit documents of a kind that are due at now, and keeps them from
	// other claims until now + lease or their next write. A claim changes neither Head nor Due, and
	// writes nothing when nothing is due.
	ClaimDocs(ctx context.Context, kind string, now time.Time, lease time.Duration, limit int) ([]Doc, error)
}

// OwnerTag marks the documents that are a player's own, and are erased with them. One that merely
// mentions a player has their [PlayerTag].
func OwnerTag(player string) string { return "owner:" + player }

// KindTopic hears of every document of a kind.
func KindTopic(kind string) string { return "kind:" + kind }

// DocTopic hears of one document.
func DocTopic(kind, id string) string { return "doc:" + kind + "/" + id }

// Topics returns the topics that hear of a document: its own, its kind's, and each of its tags.
func (d Doc) Topics() []string {
	return append([]string{DocTopic(d.Kind, d.ID), KindTopic(d.Kind)}, d.Tags...)
}

// Check returns ErrInvalid for a document that no store takes.
func (d Doc) Check() error {
	switch {
	case len(d.Data) > MaxDocBytes:
		return fmt.Errorf("%w: a document has %d bytes, and the limit is %d", ErrInvalid, len(d.Data), MaxDocBytes)
	case len(d.Tags) > MaxDocTags:
		return fmt.Errorf("%w: a document has %d tags, and the limit is %d", ErrInvalid, len(d.Tags), MaxDocTags)
	case d.Data != nil && (len(d.Data) == 0 || d.Head.Seq < 1):
		return fmt.Errorf("%w: a document needs data and a head", ErrInvalid)
	}
	for _, key := range slices.Concat([]string{d.Kind, d.ID}, d.Tags) {
		if key == "" || len(key) > MaxDocKey || !utf8.ValidString(key) {
			return fmt.Errorf("%w: a document's kind, id and tags are each 1 to %d bytes of UTF-8, unlike %.40q", ErrInvalid, MaxDocKey, key)
		}
	}
	return nil
}
