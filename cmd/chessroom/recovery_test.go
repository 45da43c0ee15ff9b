package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

var firstSet = filepath.Join(storedSets, "format-1")

func firstFolder(t *testing.T) (at place, database string) {
	at = newFolder(t)
	succeed(t, os.CopyFS(at.value, os.DirFS(filepath.Join(firstSet, "sqlite"))))
	return at, filepath.Join(at.value, sqlitestore.FileName)
}

func TestToolsLeaveFormat1AsItIs(t *testing.T) {
	folder, database := firstFolder(t)
	redis := redistest.Start(t, redistest.Seed(filepath.Join(firstSet, "redis")), redistest.Config("appendonly no"))
	before := need(os.ReadFile(database))(t)
	places := []place{folder, {"--redis-url", redis.URL()}}
	for _, at := range places {
		plain := need(gzip.NewReader(strings.NewReader(at.run(t, "backup", "-"))))(t)
		mentions(t, string(need(io.ReadAll(plain))(t)), `"format":1}`, "Dara")
	}
	same(t, "the database is unchanged", bytes.Equal(need(os.ReadFile(database))(t), before), true)
	mentions(t, fmt.Sprint(redis.MustDo("info", "persistence")), "rdb_changes_since_last_save:0\r")

	for _, at := range places {
		mentions(t, at.run(t, "admin", "rooms"), "Timed")
		for _, action := range [][]string{{"close", "Timed"}, {"rename", "Ann", "Anne"}, {"block", "Anne"}, {"erase", "Dara"}} {
			at.run(t, append([]string{"admin"}, action...)...)
		}
		mentions(t, at.run(t, "admin", "export"), `[White "Anne"]`)
		expectOneLine(t, exitFailed, "start this version's server on it once", at.args("restore", filepath.Join(currentSet(), "club.backup"))...)
	}
}

func TestToolsCreateNoStoreAndKeepTheLastBackup(t *testing.T) {
	file := filepath.Join(t.TempDir(), "club.backup")
	succeed(t, os.WriteFile(file, []byte("the last backup"), 0o600))
	folder, redis := newFolder(t), redistest.Start(t)
	for _, at := range []place{folder, {"--redis-url", redis.URL()}} {
		expectOneLine(t, exitFailed, "no Chessroom store", at.args("backup", file)...)
		expectOneLine(t, exitFailed, "no Chessroom store", at.args("admin", "players")...)
	}
	same(t, "files made", len(need(os.ReadDir(folder.value))(t)), 0)
	same(t, "keys made", redis.MustDo("dbsize"), any(int64(0)))
	same(t, "the file", string(need(os.ReadFile(file))(t)), "the last backup")
}

func TestADamagedClubIsSalvaged(t *testing.T) {
	at, database := firstFolder(t)
	last, salvaged := filepath.Join(t.TempDir(), "last"), filepath.Join(t.TempDir(), "salvaged")
	at.run(t, "backup", last)
	whole := need(os.ReadFile(last))(t)
	const pageBytes = 4096
	content := need(os.ReadFile(database))(t)
	clear(content[bytes.Index(content, []byte(`"accuracy"`))/pageBytes*pageBytes:][:pageBytes])
	succeed(t, os.WriteFile(database, content, 0o600))

	expectOneLine(t, exitFailed, "--salvage", at.args("backup", last)...)
	expectOneLine(t, exitUsage, "name a new file", at.args("backup", "--salvage", last)...)
	same(t, "the last backup", need(os.ReadFile(last))(t), whole)
	status, _, stderr := invoke(t, at.args("backup", "--salvage", salvaged)...)
	same(t, "the salvage", fmt.Sprint(status, " ", stderr), fmt.Sprintf("0 Left out: the review of game %q\n"+
		"Backed up 4 players, 4 rooms and 1 finished game.\nLeft out 1 damaged item.\n", readMembers(t, filepath.Join(firstSet, "sqlite")).ReviewedGame))
	into := newFolder(t)
	into.run(t, "restore", salvaged)
	same(t, "the timed game", into.serve(t).room("Timed").Game.UCI(), strings.Fields(ruyLopez))
}
