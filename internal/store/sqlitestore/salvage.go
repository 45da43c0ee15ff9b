package sqlitestore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// salvage reads a database that has damaged pages. A table and the index of its key are apart in
// the file, so either one names the rows; each is then read by its rowid, and fails alone.
type salvage struct {
	session
	visit func(store.Record) error
	lost  func(what string)
	err   error // the first failure that is not damage; nothing is done after it
}

// Salvage implements [store.Dumps].
func (s *Store) Salvage(ctx context.Context, visit func(store.Record) error, lost func(string)) error {
	return s.snapshot(ctx, func(db session) error {
		hasDocs, err := s.hasDocs(db)
		v := &salvage{db, visit, lost, err}
		timeline, err := db.timeline()
		v.got("the record of outages", err)
		v.keep(timeline)
		if hasDocs {
			v.docs()
		}
		games := v.rows("games", "id")
		v.rooms(timeline.LastBeat, games)
		v.endedGames(games)
		selectPlayers, playersErr := s.selectPlayers(db)
		if selectTokens, err := s.selectTokens(db); v.got("the players", errors.Join(playersErr, err)) {
			v.players(selectPlayers, selectTokens)
		}
		return v.err
	})
}

// got reports whether a read succeeded, and names what it was for if it met damage.
func (v *salvage) got(what string, err error) bool {
	switch {
	case v.err != nil:
	case errors.Is(err, store.ErrDamaged), errors.Is(err, store.ErrNotFound):
		v.lost(what)
	default:
		v.err = err
	}
	return err == nil && v.err == nil
}

func (v *salvage) keep(record store.Record) {
	if v.err == nil {
		v.err = v.visit(record)
	}
}

// rowids are a table's rows by key.
type rowids map[string]int64

func (r rowids) keys() []string { return slices.Sorted(maps.Keys(r)) }

// rows finds a table's rows through the index of its key, or else through the table. Each is read
// from both ends, up to its first damage.
func (v *salvage) rows(table string, keyColumns ...string) rowids {
	type row struct {
		rowid int64
		key   string
	}
	found := rowids{}
	from := fmt.Sprintf("SELECT rowid, %s FROM %s ", strings.Join(keyColumns, " || '/' || "), table)
	byKey := fmt.Sprintf("INDEXED BY sqlite_autoindex_%s_1 ORDER BY ", table)
	var err error
	for _, way := range []string{
		byKey + strings.Join(keyColumns, ", "), "NOT INDEXED ORDER BY rowid",
		byKey + strings.Join(keyColumns, " DESC, ") + " DESC", "NOT INDEXED ORDER BY rowid DESC",
	} {
		var rows []row
		rows, err = list(v.session, func(r *row) []any { return []any{&r.rowid, &r.key} }, from+way)
		for _, r := range rows {
			found[r.key] = r.rowid
		}
		if !errors.Is(err, store.ErrDamaged) {
			break
		}
	}
	v.got("an unknown number of rows of the table "+table, err)
	return found
}

// row reads the row of a key, and reports whether it could.
func (v *salvage) row(noun, key string, rows rowids, selection string, into ...any) bool {
	rowid, exists := rows[key]
	return exists && v.got(damage.Name(noun, key), v.get(selection+"WHERE rowid = ?", args{rowid}, into...))
}

func (v *salvage) docs() {
	docs := v.rows("docs", "kind", "id")
	for _, key := range docs.keys() {
		if doc := new(store.Doc); v.row("document", key, docs, selectDocs, docColumns(doc)...) {
			v.keep(*doc)
		}
	}
}

// rooms takes out of games those that it has dealt with: the unfinished and the unreadable.
func (v *salvage) rooms(lastBeat time.Time, games rowids) {
	unfinished := map[string][]store.Game{}
	for _, id := range games.keys() {
		var game store.Game
		if !v.row("game", id, games, selectGames, gameColumns(&game)...) {
			delete(games, id)
		} else if game.Data == nil {
			delete(games, id)
			unfinished[game.Room] = append(unfinished[game.Room], game)
		}
	}
	rooms, listings := v.rows("rooms", "key"), v.rows("listings", "room")
	for _, key := range rooms.keys() {
		room := store.RoomRecord{Key: key, Games: unfinished[key]}
		if !v.row("room", key, rooms, "SELECT deadline FROM rooms ", millis{&room.Deadline}) || !v.log(&room, rooms[key]) {
			continue
		}
		if l := new(listed); v.row("the listing of room", key, listings, selectListed, listedColumns(l)...) {
			room.Listing, l.Shelf = &l.Listing, max(l.Shelf, store.Unattended)
		}
		if presence, err := v.presence(key); v.got(damage.Name("who was present in room", key), err) {
			room.Since = presence.Vacated(lastBeat)
		}
		v.keep(room)
	}
}

func (v *salvage) log(room *store.RoomRecord, rowid int64) bool {
	var err error
	room.Entries, err = list(v.session, entryColumns, strings.Replace(selectLog, "key = ?1", "rooms.rowid = ?1", 1), rowid, 0)
	if err == nil && len(room.Entries) == 0 {
		err = store.ErrDamaged
	}
	return v.got(damage.Name("room", room.Key), err)
}

func (v *salvage) endedGames(games rowids) {
	reviews := v.rows("reviews", "game")
	for _, id := range games.keys() {
		if game := new(store.GameRecord); v.row("game", id, games, selectGames, gameColumns(&game.Game)...) {
			v.row("the review of game", id, reviews, "SELECT data FROM reviews ", &game.Review)
			v.keep(*game)
		}
	}
}

func (v *salvage) players(selectPlayers, selectTokens string) {
	players := v.rows("players", "id")
	for _, id := range players.keys() {
		var player store.PlayerRecord
		if !v.row("player", id, players, selectPlayers, playerColumns(&player.Player)...) {
			continue
		}
		var err error
		for _, index := range []string{"tokens_by_player", "sqlite_autoindex_tokens_1"} {
			query := selectTokens + "INDEXED BY " + index + " WHERE player = ? ORDER BY hash"
			if player.Tokens, err = list(v.session, tokenColumns, query, id); err == nil {
				break
			}
		}
		v.got(damage.Name("the sessions of player", id), err)
		v.keep(player)
	}
}
