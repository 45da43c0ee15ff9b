// Package alias keeps the names under which people play on someone else's device. They have no player
// of their own, so their names belong to the device's player, and are erased with them. A game holds
// only each name's number.
package alias

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

// Max is how many different names one player can give.
const Max = 1000

// ErrFull refuses one more than [Max].
var ErrFull = errors.New("too many names")

// list only grows, so that a number keeps its meaning.
type list struct {
	Owner string   `json:"owner"`
	Names []string `json:"names"`
}

var kind = document.Kind[list]{Name: "aliases", Index: func(l list) document.Index { return document.Index{Owner: l.Owner} }}

// Book is every player's list. It is safe for concurrent use.
type Book struct{ lists *document.Collection[list] }

// NewBook returns the lists in a store.
func NewBook(s document.Store, log *slog.Logger) *Book { return &Book{kind.In(s, log)} }

// Number returns the number, from 1, of a name that has been checked. It is the same every time.
func (b *Book) Number(ctx context.Context, owner, name string) (int, error) {
	l, err := b.lists.Change(ctx, owner, func(l *list, _ bool) error {
		switch {
		case slices.Contains(l.Names, name):
		case len(l.Names) >= Max:
			return ErrFull
		default:
			l.Owner, l.Names = owner, append(l.Names, name)
		}
		return nil
	})
	return slices.Index(l.Names, name) + 1, err
}

// Names returns an owner's names in the order of their numbers. A damaged list costs only the names.
func (b *Book) Names(ctx context.Context, owner string) ([]string, error) {
	l, err := b.lists.Get(ctx, owner)
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged) {
		return nil, nil
	}
	return l.Names, err
}
