package sqlitestore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// selectPlayers also reads a store of format 1, which has no bots.
func (s *Store) selectPlayers(db session) (string, error) {
	if upgraded, err := s.hasDocs(db); !upgraded {
		return "SELECT id, name, created, blocked, erased, '', '' FROM players ", err
	}
	return "SELECT id, name, created, blocked, erased, username, owner FROM players ", nil
}

func playerColumns(p *store.Player) []any {
	return []any{&p.ID, &p.Name, millis{&p.Created}, &p.Blocked, &p.Erased, &p.Username, &p.Owner}
}

var playerRows = shape[store.Player]{playerColumns, func(p store.Player) string { return damage.Name("player", p.ID) }}

// AddPlayer implements [store.Players].
func (s *Store) AddPlayer(ctx context.Context, player store.Player, tokens ...store.Token) error {
	return s.write(ctx, func(tx *txn) error { return tx.addPlayer(player, tokens...) })
}

func (tx *txn) addPlayer(player store.Player, tokens ...store.Token) error {
	err := tx.exec("INSERT INTO players (id, name, created, blocked, erased) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
		player.ID, player.Name, player.Created.UnixMilli(), player.Blocked, player.Erased)
	if err == nil && player.IsBot() {
		err = tx.exec("UPDATE players SET username = ?, owner = ? WHERE id = ? AND username = '' AND NOT erased",
			player.Username, player.Owner, player.ID)
	}
	if err != nil {
		return err
	}
	for _, token := range tokens {
		if err := tx.putToken(token); err != nil {
			return err
		}
	}
	return nil
}

// Players implements [store.Players].
func (s *Store) Players(ctx context.Context, ids []string) (map[string]store.Player, error) {
	wanted, err := json.Marshal(ids)
	if err != nil {
		return nil, err
	}
	db := s.reads.session(ctx)
	selectPlayers, err := s.selectPlayers(db)
	if err != nil {
		return nil, err
	}
	players, err := playerRows.read(db, s.skip, unlimited, selectPlayers+"WHERE id IN (SELECT value FROM json_each(?))", string(wanted))
	if err != nil {
		return nil, err
	}
	byID := make(map[string]store.Player, len(players))
	for _, player := range players {
		byID[player.ID] = player
	}
	return byID, nil
}

// EachPlayer implements [store.Players].
func (s *Store) EachPlayer(ctx context.Context, visit func(store.Player) error) error {
	return s.eachPlayer(s.reads.session(ctx), s.skip, visit)
}

func (s *Store) eachPlayer(db session, damaged damage.Handler, visit func(store.Player) error) error {
	selectPlayers, err := s.selectPlayers(db)
	if err != nil {
		return err
	}
	return walk(store.Player{}, func(after store.Player) ([]store.Player, error) {
		return playerRows.read(db, damaged, pageSize, selectPlayers+"WHERE id > ? ORDER BY id", after.ID)
	}, visit)
}

// RenamePlayer implements [store.Players].
func (s *Store) RenamePlayer(ctx context.Context, id, name string) error {
	return s.write(ctx, func(tx *txn) error { return tx.updatePlayer(id, "name = ?", name) })
}

// BlockPlayer implements [store.Players].
func (s *Store) BlockPlayer(ctx context.Context, id string, blocked bool) error {
	return s.write(ctx, func(tx *txn) error { return tx.updatePlayer(id, "blocked = ?", blocked) })
}

// UpgradePlayer implements [store.Players].
func (s *Store) UpgradePlayer(ctx context.Context, id, username string) error {
	return s.write(ctx, func(tx *txn) error {
		return tx.updatePlayer(id, "username = iif(username = '', ?, username)", username)
	})
}

func (tx *txn) updatePlayer(id, assignment string, value any) error {
	err := tx.changeOr(store.ErrNotFound, "UPDATE players SET "+assignment+" WHERE id = ? AND NOT erased", value, id)
	if err == nil {
		tx.playerChanged(id)
	}
	return err
}

func (tx *txn) playerChanged(id string) {
	tx.notify(playersTopic, store.Notice{Kind: store.PlayerChanged, Player: id})
}

// ErasePlayer implements [store.Players]. What it removes is overwritten in the file as well.
func (s *Store) ErasePlayer(ctx context.Context, id string) error {
	err := s.write(ctx, func(tx *txn) error {
		upgraded, err := s.hasDocs(tx.session)
		if err != nil {
			return err
		}
		erasure := "name = '', erased = ?"
		if upgraded {
			erasure += ", username = '', owner = ''"
		}
		if err := tx.updatePlayer(id, erasure, true); err != nil {
			return err
		}
		if err := tx.exec("DELETE FROM tokens WHERE player = ?", id); err != nil {
			return err
		}
		if err := tx.unsay(id); err != nil {
			return err
		}
		if err := tx.rewrite("players"); err != nil || !upgraded {
			return err
		}
		return tx.eraseDocs(id)
	})
	if err != nil {
		return err
	}
	if err := s.emptyJournal(ctx); err != nil {
		s.log.Warn("the erased name stays in SQLite's journal until the server stops", "error", err)
	}
	return nil
}

// rewrite moves a table to clean pages. secure_delete overwrites a row that is deleted, but not the
// copies that it left behind whenever SQLite rebalanced the table.
func (tx *txn) rewrite(table string) error {
	return tx.exec(fmt.Sprintf(`CREATE TEMP TABLE kept AS SELECT * FROM %[1]s;
		DELETE FROM %[1]s; INSERT INTO %[1]s SELECT * FROM kept; DROP TABLE kept;`, table))
}

// emptyJournal truncates the write-ahead log, which holds earlier versions of pages. That stops
// all writes while it waits for readers, so it waits only briefly, several times.
func (s *Store) emptyJournal(ctx context.Context) error {
	const attempts, pause = 20, 100 * time.Millisecond
	db, err := s.connect(1, forWriting...)
	if err != nil {
		return err
	}
	defer func() { _ = db.close() }()
	session := db.session(ctx)
	if err := session.exec("PRAGMA busy_timeout = 50"); err != nil {
		return err
	}
	for range attempts {
		var busy bool
		if err := session.get("PRAGMA wal_checkpoint(TRUNCATE)", nil, &busy, new(int), new(int)); err != nil || !busy {
			return err
		}
		time.Sleep(pause)
	}
	return errors.New("a long read, such as a backup, is using it")
}
