//go:build linux

package systemtest

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/client"
)

func eachWayBetweenStores(t *testing.T, test func(t *testing.T, from, to storage)) {
	t.Parallel()
	for name, stores := range map[string][2]func(*testing.T) storage{
		"sqlite to redis": {newSQLite, newRedis},
		"redis to sqlite": {newRedis, newSQLite},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, stores[0](t), stores[1](t))
		})
	}
}

func TestBackupUnderLoadMovesToTheOtherStore(t *testing.T) {
	eachWayBetweenStores(t, func(t *testing.T, from, to storage) {
		source := startNode(t, from)
		quiet := startGame(source, source, nil)
		quiet.play("e2e4")

		club := openClub(source)
		club.awaitMoves(clubTables * gamePlies * 9 / 10) // Games are now ending, and others starting.
		acknowledged := int(club.acknowledged.Load())
		file := filepath.Join(t.TempDir(), "backup")
		from.run(t, "backup", file)
		club.close()
		club.verify(source)

		to.run(t, "restore", file)
		restored := startNode(t, to)
		plies := 0
		for _, played := range club.games {
			plies += checkRestored(restored, played)
		}
		if plies < acknowledged {
			t.Errorf("the backup holds %d moves, but %d were acknowledged before it began", plies, acknowledged)
		}
		game{restored.reopen(quiet[0]), restored.reopen(quiet[1])}.play("e7e5")
	})
}

// checkRestored checks that a room and its game's record are of one moment, and counts the plies.
func checkRestored(n *node, played playedGame) int {
	t := n.t
	t.Helper()
	room, roomErr := n.api().Room(t.Context(), played.room)
	record, err := n.api().Game(t.Context(), played.views[0].ID)
	if client.Code(roomErr) == "room_not_found" { // It was made after the backup.
		wantCode(t, err, "game_not_found")
		return 0
	}
	check(t, roomErr)
	check(t, err)
	wantMoves(t, room.Game, played.script[:len(room.Game.Moves)]...)
	wantMoves(t, record, room.Game.UCI()...)
	check(t, equal("whether the record has a result", record.Result != nil, room.Status == "finished"))
	return len(room.Game.Moves)
}

func TestBackupPipesIntoRestore(t *testing.T) {
	onEachStore(t, func(t *testing.T, to storage) {
		from := newSQLite(t)
		source := startNode(t, from)
		g := startGame(source, source, nil)
		g.play("d2d4")
		backup := []byte(from.run(t, "backup", "-"))
		restore := func(input []byte) outcome {
			cmd := command(t, append([]string{"restore", "-"}, to...)...)
			cmd.Stdin = bytes.NewReader(input)
			return finish(t, cmd)
		}

		check(t, equal("the status for a cut backup", restore(backup[:len(backup)-5]).status, 1))
		check(t, equal("the status for the whole one", restore(backup).status, 0))
		check(t, equal("the status for a store that is not empty", restore(backup).status, 1))
		wantMoves(t, startNode(t, to).room(g[0].name).Game, "d2d4")
	})
}

func TestAdminActsOnEveryRunningNode(t *testing.T) {
	const barred, roomGone = 4403, 4404
	onEachStore(t, func(t *testing.T, store storage) {
		a := startNode(t, store)
		b := a
		if slices.Contains(store, "--redis-url") {
			b = startNode(t, store)
		}
		g := startGame(a, b, nil)
		g.play("e2e4", "e7e5")
		ann, bo, name := g[0].session, g[1].session, g[0].name
		pgnPath := "/api/v1/games/" + g[0].now().Game.ID + "/pgn"
		wantMention(t, "the list of rooms", store.run(t, "admin", "rooms"), name, true)

		store.run(t, "admin", "rename", ann.Player.ID, "Annabel Lee")
		for _, page := range g {
			page.await("the new name", func(v view) bool { return v.White.Name == "Annabel Lee" })
		}
		wantMention(t, "the PGN", b.get(pgnPath), "Annabel Lee", true)

		store.run(t, "admin", "block", bo.Player.ID)
		check(t, equal("the blocked player's close code", g[1].awaitClose(), barred))
		eventually(t, "the other node to refuse", func() error {
			_, err := a.api().EndedGames(t.Context(), bo)
			return equal("its answer", client.Code(err), "blocked")
		})

		watcher := b.open(client.Session{}, name)
		store.run(t, "admin", "erase", ann.Player.ID)
		check(t, equal("the erased player's close code", g[0].awaitClose(), barred))
		watcher.await("the name to go", func(v view) bool { return v.Game.White.Name != "Annabel Lee" })
		for _, path := range []string{pgnPath, "/api/v1/lobby", "/api/v1/rooms/" + name} {
			wantMention(t, path, a.get(path)+b.get(path), "Annabel Lee", false)
		}

		store.run(t, "admin", "close", name)
		check(t, equal("the spectator's close code", watcher.awaitClose(), roomGone))
		_, err := a.api().Room(t.Context(), name)
		wantCode(t, err, "room_not_found")
		wantMention(t, "the kept game", a.get(pgnPath), "1. e4 e5", true)
	})
}

func wantMention(t *testing.T, what, text, word string, want bool) {
	t.Helper()
	if strings.Contains(text, word) != want {
		t.Errorf("%s mentions %q: %t, want %t\n%s", what, word, !want, want, text)
	}
}
