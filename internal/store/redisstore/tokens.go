package redisstore

import (
	"context"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// packTerms writes what format 2 adds to a token. A time that is not set is an empty field.
func packTerms(t store.Token) string {
	optional := func(at time.Time) string {
		if at.IsZero() {
			return ""
		}
		return millis(at)
	}
	return pack(optional(t.Made), optional(t.Ends), flag(t.Limited))
}

// unpackToken reads a player's id, followed by the terms if there are any.
func unpackToken(hash, packed string) (store.Token, error) {
	return unpack(packed, func(f *fields) store.Token {
		token := store.Token{Hash: hash, Player: f.text()}
		if f.more() {
			token.Made, token.Ends, token.Limited = f.optionalMillis(), f.optionalMillis(), f.flag()
		}
		return token
	})
}

// AddToken implements [store.Players].
func (s *Store) AddToken(ctx context.Context, token store.Token, voucher string) error {
	return s.changePlayer(ctx, token.Player, "add token", token.Hash, packTerms(token), store.MaxTokens, voucher)
}

// RevokeToken implements [store.Players].
func (s *Store) RevokeToken(ctx context.Context, player, hash string) error {
	return s.changePlayer(ctx, player, "revoke", hash)
}

// RevokeTokens implements [store.Players].
func (s *Store) RevokeTokens(ctx context.Context, player, keep string) error {
	return s.changePlayer(ctx, player, "revoke others", keep)
}

// Tokens implements [store.Players].
func (s *Store) Tokens(ctx context.Context, hashes []string) (map[string]store.Token, error) {
	return s.readTokens(ctx, hashes, s.skip)
}

func (s *Store) readTokens(ctx context.Context, hashes []string, damaged damage.Handler) (map[string]store.Token, error) {
	reply, err := s.do(ctx, readTokensScript.call(playerKeys(), pack(hashes...))).Result()
	if err != nil {
		return nil, err
	}
	tokens, err := decode(hitsOf(hashes, texts(reply)), "session", unpackToken, damaged)
	byHash := make(map[string]store.Token, len(tokens))
	for _, token := range tokens {
		byHash[token.Hash] = token
	}
	return byHash, err
}
