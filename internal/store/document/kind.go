// Package document gives types to the store's documents, so that a new kind of record is a struct
// and a [Kind]: both stores, the backup and erasure then know all that they need.
package document

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// Kind describes records of type T, which are stored as JSON. The name and T's JSON are part of
// the stored format.
type Kind[T any] struct {
	Name string
	// Index derives from a value all that it is found by. Nil finds it by id and kind alone.
	Index func(T) Index
}

// Index is what a record is found by.
type Index struct {
	// Owner is the player whose own record this is: it is deleted when they are erased, and is
	// listed under their [store.OwnerTag].
	Owner string
	// Mentions are the players who hear of its changes. It is listed under each one's
	// [store.PlayerTag], and outlives them.
	Mentions []string
	Tags     []string
	At       time.Time // orders lists; where it is equal, ids do
	Due      time.Time // from when [Collection.Claim] returns it; zero for never
}

// Item is a record with its id.
type Item[T any] struct {
	ID    string
	Value T
}

func (i Index) allTags() []string {
	tags := slices.Clone(i.Tags)
	if i.Owner != "" {
		tags = append(tags, store.OwnerTag(i.Owner))
	}
	for _, player := range i.Mentions {
		tags = append(tags, store.PlayerTag(player))
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// encode returns a value's document, without a head.
func (k Kind[T]) encode(id string, value T) (store.Doc, error) {
	var index Index
	if k.Index != nil {
		index = k.Index(value)
	}
	data, err := json.Marshal(value)
	return store.Doc{Kind: k.Name, ID: id, Data: data, Tags: index.allTags(), At: index.At, Due: index.Due}, err
}

func (k Kind[T]) decode(doc store.Doc) (value T, err error) {
	if err := json.Unmarshal(doc.Data, &value); err != nil {
		var none T
		return none, fmt.Errorf("%s %q: %w: %w", k.Name, doc.ID, store.ErrDamaged, err)
	}
	return value, nil
}
