package storetest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/chessroom/chessroom/internal/store"
)

// TokenOwner returns the id of the player who holds a token, or ErrNotFound.
func (f *Fixture) TokenOwner(hash string) (string, error) {
	tokens, err := f.Store.Tokens(f.Ctx, []string{hash})
	if err == nil && len(tokens) == 0 {
		err = store.ErrNotFound
	}
	return tokens[hash].Player, err
}

// held returns those of hashes that are tokens, in order.
func (f *Fixture) held(hashes ...string) []string {
	f.T.Helper()
	return slices.Sorted(maps.Keys(value(f.Store.Tokens(f.Ctx, hashes))(f)))
}

var tokenRules = []rule{
	{"a player may start with no token, and a token keeps its terms", func(f *Fixture) {
		f.OK(f.Store.AddPlayer(f.Ctx, store.Player{ID: "ann", Name: "Ann", Created: At(0)}))
		token := store.Token{Hash: "door", Player: "ann", Made: At(1), Ends: At(2), Limited: true}
		f.OK(f.Store.AddToken(f.Ctx, token, ""))
		f.Equal(value(f.Store.Tokens(f.Ctx, []string{"missing", "door"}))(f), map[string]store.Token{"door": token})
		f.Equal(value(f.Store.Tokens(f.Ctx, nil))(f), map[string]store.Token{})
	}},
	{"a player's tokens are revoked singly or together, and nobody else's", func(f *Fixture) {
		f.AddPlayer("ann", "Ann")
		f.AddPlayer("bo", "Bo")
		for _, hash := range []string{"a", "b", "c"} {
			f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: hash, Player: "ann"}, ""))
		}
		all := []string{"a", "b", "c", "token of ann", "token of bo"}
		for _, hash := range []string{"a", "a", "token of bo"} {
			f.OK(f.Store.RevokeToken(f.Ctx, "ann", hash))
		}
		f.Equal(f.held(all...), all[1:])
		f.OK(f.Store.RevokeTokens(f.Ctx, "ann", "c"))
		f.Equal(f.held(all...), []string{"c", "token of bo"})
		f.OK(f.Store.RevokeTokens(f.Ctx, "ann", ""))
		f.Equal(f.held(all...), []string{"token of bo"})
	}},
	{"only a token that the player holds can vouch for another", func(f *Fixture) {
		f.AddPlayer("ann", "Ann")
		f.AddPlayer("bo", "Bo")
		token := store.Token{Hash: "phone", Player: "ann"}
		f.Fails(f.Store.AddToken(f.Ctx, token, "revoked"), store.ErrNotFound)
		f.Fails(f.Store.AddToken(f.Ctx, token, "token of bo"), store.ErrNotFound)
		f.Equal(len(f.held("phone")), 0)
		f.OK(f.Store.AddToken(f.Ctx, token, "token of ann"))
		f.Equal(f.held("phone"), []string{"phone"})
	}},
	{"a new token displaces those that have ended, then the oldest, and never itself", func(f *Fixture) {
		f.AddPlayer("ann", "Ann")
		f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: "ended", Player: "ann", Made: At(1), Ends: At(2)}, ""))
		all := []string{"token of ann", "ended", "late"}
		for i := range store.MaxTokens - 1 {
			all = append(all, fmt.Sprint(i))
			f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: fmt.Sprint(i), Player: "ann", Made: At(10 + i)}, ""))
		}
		f.Equal(f.held("token of ann", "ended"), []string{"token of ann"})
		// These come from a node whose clock is behind.
		f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: "late", Player: "ann", Made: At(5)}, ""))
		f.Equal(f.held("token of ann", "late", "0"), []string{"0", "late"})
		f.OK(f.Store.AddToken(f.Ctx, store.Token{Hash: "later", Player: "ann", Made: At(4)}, ""))
		f.Equal(f.held("late", "later", "0"), []string{"0", "later"})
		f.Equal(len(f.held(append(all, "later")...)), store.MaxTokens)
	}},
}
