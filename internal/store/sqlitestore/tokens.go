package sqlitestore

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/chessroom/chessroom/internal/store"
)

func tokenColumns(t *store.Token) []any {
	return []any{&t.Hash, &t.Player, millis{&t.Made}, millis{&t.Ends}, &t.Limited}
}

// selectTokens also reads a store of format 1, which only a server upgrades.
func (s *Store) selectTokens(db session) (string, error) {
	if upgraded, err := s.hasDocs(db); !upgraded {
		return "SELECT hash, player, NULL, NULL, 0 FROM tokens ", err
	}
	return "SELECT hash, player, made, ends, limited FROM tokens ", nil
}

func (tx *txn) putToken(t store.Token) error {
	err := tx.changeOr(store.ErrNotFound,
		"REPLACE INTO tokens (hash, player) SELECT ?, id FROM players WHERE id = ? AND NOT erased", t.Hash, t.Player)
	if err != nil || t == (store.Token{Hash: t.Hash, Player: t.Player}) { // That much can be written in format 1 too.
		return err
	}
	made := sql.NullInt64{Int64: t.Made.UnixMilli(), Valid: !t.Made.IsZero()}
	ends := sql.NullInt64{Int64: t.Ends.UnixMilli(), Valid: !t.Ends.IsZero()}
	return tx.exec("UPDATE tokens SET made = ?, ends = ?, limited = ? WHERE hash = ?", made, ends, t.Limited, t.Hash)
}

// AddToken implements [store.Players].
func (s *Store) AddToken(ctx context.Context, token store.Token, voucher string) error {
	return s.write(ctx, func(tx *txn) error {
		if voucher != "" {
			if err := tx.get("SELECT 1 FROM tokens WHERE hash = ? AND player = ?", args{voucher, token.Player}, new(int)); err != nil {
				return err
			}
		}
		if err := tx.putToken(token); err != nil {
			return err
		}
		return tx.dropTokens(token.Player, `hash != ?2 AND hash NOT IN (
			SELECT hash FROM tokens WHERE player = ?1 AND hash != ?2 AND (ends IS NULL OR ends > ?3)
			ORDER BY made DESC LIMIT ?4)`, token.Hash, token.Made.UnixMilli(), store.MaxTokens-1)
	})
}

// RevokeToken implements [store.Players].
func (s *Store) RevokeToken(ctx context.Context, player, hash string) error {
	return s.write(ctx, func(tx *txn) error { return tx.dropTokens(player, "hash = ?2", hash) })
}

// RevokeTokens implements [store.Players].
func (s *Store) RevokeTokens(ctx context.Context, player, keep string) error {
	return s.write(ctx, func(tx *txn) error { return tx.dropTokens(player, "hash != ?2", keep) })
}

// dropTokens gives the condition the player as ?1, and values from ?2.
func (tx *txn) dropTokens(player, condition string, values ...any) error {
	if err := tx.get("SELECT 1 FROM players WHERE id = ? AND NOT erased", args{player}, new(int)); err != nil {
		return err
	}
	dropped, err := tx.change("DELETE FROM tokens WHERE player = ?1 AND "+condition, append(args{player}, values...)...)
	if dropped > 0 {
		tx.playerChanged(player)
	}
	return err
}

// Tokens implements [store.Players].
func (s *Store) Tokens(ctx context.Context, hashes []string) (map[string]store.Token, error) {
	wanted, err := json.Marshal(hashes)
	if err != nil {
		return nil, err
	}
	db := s.reads.session(ctx)
	selectTokens, err := s.selectTokens(db)
	if err != nil {
		return nil, err
	}
	tokens, err := list(db, tokenColumns, selectTokens+"WHERE hash IN (SELECT value FROM json_each(?))", string(wanted))
	byHash := make(map[string]store.Token, len(tokens))
	for _, token := range tokens {
		byHash[token.Hash] = token
	}
	return byHash, err
}
