package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

func restoreFrom(ctx context.Context, stdin io.Reader, into place) (status int, stderr string) {
	var errs strings.Builder
	return run(ctx, into.args("restore", "-"), streams{stdin, io.Discard, &errs}), errs.String()
}

func TestAClubMovesFromSQLiteToRedisAndBack(t *testing.T) {
	sqlite, redis, back := newFolder(t), newRedis(t), place{"--data", filepath.Join(t.TempDir(), "new")}
	members := foundClub(sqlite.serve(t))
	file := filepath.Join(t.TempDir(), "club.backup")
	sqlite.run(t, "backup", file)

	served := redis.serve(t) // as under Compose, where the server is up before the restore
	redis.run(t, "restore", file)
	status, stderr := restoreFrom(t.Context(), strings.NewReader(redis.run(t, "backup", "-")), back)
	// The other record is the practice that the review gave the loser.
	same(t, "the restore", fmt.Sprint(status, " ", stderr), "0 Restored 4 players, 4 rooms and 1 finished game.\nRestored 1 other record too.\n")
	checkClub(served, members)
	checkClub(back.serve(t), members)
}

func TestARefusedRestoreLeavesTheStoreAsItWas(t *testing.T) {
	source := newFolder(t)
	source.serve(t).player("Ann")
	whole := source.run(t, "backup", "-")
	onEachStore(t, func(t *testing.T, at place) {
		for _, step := range []struct{ file, want string }{
			{whole[:len(whole)-1], "1 chessroom: nothing was restored: the backup is cut short or damaged"},
			{"", "1 chessroom: nothing was restored: the backup is cut short or damaged"},
			{"1. e4 e5 2. Nf3 *", "1 chessroom: nothing was restored: this is not a Chessroom backup"},
			{whole, "0 Restored 1 player"},
			{whole, "1 chessroom: nothing was restored: the store already has players, rooms or games"},
		} {
			status, stderr := restoreFrom(t.Context(), strings.NewReader(step.file), at)
			mentions(t, fmt.Sprint(status, " ", stderr), step.want)
		}
		same(t, "players", strings.Count(at.run(t, "admin", "players"), "Ann"), 1)
	})
}

func TestABackupNamesAFileThatItCannotWrite(t *testing.T) {
	at := newFolder(t)
	at.serve(t).stop()
	nowhere := filepath.Join(t.TempDir(), "missing", "club.backup")
	expectOneLine(t, exitFailed, "cannot write "+nowhere, at.args("backup", nowhere)...)
	expectOneLine(t, exitFailed, "not a regular file", at.args("backup", t.TempDir())...)
	expectOneLine(t, exitUsage, "the store itself", at.args("backup", filepath.Join(at.value, sqlitestore.FileName))...)
}

// interruptingReader cancels a context when it is read, and then blocks as an idle terminal would.
type interruptingReader struct {
	interrupt func()
	release   <-chan struct{}
}

func (r interruptingReader) Read([]byte) (int, error) {
	r.interrupt()
	<-r.release
	return 0, os.ErrClosed
}

func TestARestoreStopsWhileWaitingForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	status, _ := restoreFrom(ctx, interruptingReader{interrupt, t.Context().Done()}, newFolder(t))
	same(t, "the exit status", status, exitFailed)
}

func TestABackupUnderLoadIsConsistentPerRoom(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		const rooms, plies = 10, 30
		c := at.serve(t)
		white, black := c.player("Ann"), c.player("Bo")
		var tables []table
		var games [][]string
		for i := range rooms {
			tables = append(tables, c.start(white, black, client.Settings{Name: fmt.Sprint(i)}))
			games = append(games, randomgame.Moves(uint64(i), plies))
		}

		// The games go on, and end, while the backup is taken.
		file, done := filepath.Join(t.TempDir(), "club.backup"), make(chan int)
		for ply := range plies {
			if ply == plies-2 {
				go func() {
					status, _, _ := invoke(t, at.args("backup", file)...)
					done <- status
				}()
			}
			for i, seats := range tables {
				if seats.play(ply, games[i][ply]); ply == plies-1 {
					seats[0].do(client.Command{Type: "resign"})
				}
			}
		}
		same(t, "the backup's exit status", <-done, 0)

		into := newFolder(t)
		into.run(t, "restore", file)
		restored := into.serve(t)
		for i, moves := range games {
			game := restored.room(fmt.Sprint(i)).Game
			if got := game.UCI(); len(got) < plies-2 || !slices.Equal(got, moves[:len(got)]) {
				t.Errorf("room %d has %v of %v", i, got, moves)
			}
			same(t, "the game by its id", need(restored.Game(restored.ctx, game.ID))(t), game)
		}
	})
}
