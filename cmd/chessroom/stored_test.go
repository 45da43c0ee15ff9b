package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/sqlitestore"
)

var writeStored = flag.Bool("write-stored", false, "write the current format's data set under testdata/stored")

const storedSets = "testdata/stored"

func currentSet() string {
	return filepath.Join(storedSets, fmt.Sprint("format-", store.FormatVersion))
}

// Each set was written by the release that brought in its format. Every later one must open it.
func TestStoredDataOpens(t *testing.T) {
	if *writeStored {
		writeStoredSet(t, currentSet())
	}
	need(os.Stat(currentSet()))(t)
	for _, set := range need(filepath.Glob(filepath.Join(storedSets, "*")))(t) {
		t.Run(filepath.Base(set), func(t *testing.T) {
			t.Run("sqlite", func(t *testing.T) {
				at := newFolder(t)
				succeed(t, os.CopyFS(at.value, os.DirFS(filepath.Join(set, "sqlite"))))
				at.checkSet(t, set, "sqlite")
			})
			t.Run("redis", func(t *testing.T) {
				redis := redistest.Start(t, redistest.Seed(filepath.Join(set, "redis")), redistest.Config("appendonly no"))
				place{"--redis-url", redis.URL()}.checkSet(t, set, "redis")
			})
			t.Run("backup", func(t *testing.T) {
				onEachStore(t, func(t *testing.T, at place) {
					at.run(t, "restore", filepath.Join(set, "club.backup"))
					at.checkSet(t, set, "sqlite")
				})
			})
		})
	}
}

// checkSet serves a set's data, which upgrades it, and finds everything in it.
func (p place) checkSet(t *testing.T, set, form string) {
	c, founded := p.serve(t), readMembers(t, set, form)
	if filepath.Base(set) == "format-1" {
		founded.Enrolled = p.enrol(c, founded.Chen)
		p.restrict(t, founded.Dara)
	}
	checkMembers(c, founded.Enrolled)
	checkClub(c, founded)
	mentions(t, c.page("/api/v1/config"), `"chat":"phrases"`, `"address":"http://chess.example/"`)
	mentions(t, p.run(t, "admin", "players", "Dara"), "muted")
	if filepath.Base(set) != "format-1" {
		checkTournaments(c, founded.Tournaments)
	}
	b := p.backend(t)
	defer b.Close()
	s := b.Store
	same(t, "the format once served", need(s.Format(t.Context()))(t), store.FormatVersion)
	if filepath.Base(set) == "format-1" {
		p.putDocs(t)
	}
	for _, doc := range storedDocs {
		same(t, "a document", need(s.Doc(t.Context(), doc.Kind, doc.ID))(t), doc)
	}
	tagged, _, err := s.ListDocs(t.Context(), store.DocQuery{Kind: "sample", Tag: "open", Limit: 10})
	succeed(t, err)
	same(t, "the documents with a tag", tagged, storedDocs[:1])
	same(t, "those due", need(s.ClaimDocs(t.Context(), "sample", storedDocs[0].Due, time.Minute, 10))(t), storedDocs[:1])
}

// storedDocs are of a kind that no server knows, and so leaves alone.
var storedDocs = []store.Doc{
	{
		Kind: "sample", ID: "due ♞", Head: store.Head{Seq: 1, ID: "first"}, Data: []byte(`{"round":1}`),
		Tags: []string{"open", store.PlayerTag("someone")}, At: time.UnixMilli(1_000), Due: time.UnixMilli(2_000),
	},
	{Kind: "sample", ID: "plain", Head: store.Head{Seq: 1, ID: "second"}, Data: []byte(`{}`)},
}

// restrict stores a club's settings, and mutes a player.
func (p place) restrict(t *testing.T, muted client.Session) {
	p.run(t, "admin", "mute", muted.Player.ID)
	b := p.backend(t)
	need(settings.New(b.Store, false, slog.Default()).Change(t.Context(), func(s *settings.Settings) {
		s.Chat, s.Address = chat.Phrases, "http://chess.example/"
	}))(t)
	succeed(t, b.Close())
}

func (p place) putDocs(t *testing.T) {
	b := p.backend(t)
	for _, doc := range storedDocs {
		succeed(t, b.Store.PutDoc(t.Context(), doc, store.Head{}))
	}
	succeed(t, b.Close())
}

// writeStoredSet founds the club once on each store. The backup is of the one on SQLite.
func writeStoredSet(t *testing.T, set string) {
	succeed(t, os.RemoveAll(set))
	keep := func(content []byte, path ...string) {
		file := filepath.Join(set, filepath.Join(path...))
		succeed(t, os.MkdirAll(filepath.Dir(file), 0o755))
		succeed(t, os.WriteFile(file, content, 0o644))
	}
	found := func(at place, form string) *club {
		c := at.serve(t)
		at.putDocs(t)
		founded := foundClub(c)
		founded.Enrolled = at.enrol(c, founded.Chen)
		at.restrict(t, founded.Dara)
		founded.Tournaments = at.foundTournaments(c)
		keep(append(need(json.MarshalIndent(founded, "", "  "))(t), '\n'), form, "members.json")
		return c
	}

	sqlite := newFolder(t)
	c := found(sqlite, "sqlite")
	keep([]byte(sqlite.run(t, "backup", "-")), "club.backup")
	c.stop()
	keep(need(os.ReadFile(filepath.Join(sqlite.value, sqlitestore.FileName)))(t), "sqlite", sqlitestore.FileName)

	redis := redistest.Start(t)
	found(place{"--redis-url", redis.URL()}, "redis")
	redis.MustDo("save") // with the server still up, as a crash would leave it
	keep(need(os.ReadFile(filepath.Join(redis.Dir(), "dump.rdb")))(t), "redis", "dump.rdb")
}

func readMembers(t *testing.T, set, form string) (m founders) {
	succeed(t, json.Unmarshal(need(os.ReadFile(filepath.Join(set, form, "members.json")))(t), &m))
	return m
}

// founders is what foundClub left to chance.
type founders struct {
	Ann, Bo, Chen, Dara client.Session
	ReviewedGame        string
	Enrolled            belonging   // from format 2 on
	Tournaments         *storedCups // likewise
}

const (
	scholarsMate = "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7"
	ruyLopez     = "e2e4 e7e5 g1f3 b8c6 f1b5"
	timedStart   = 30 * time.Minute
)

// foundClub gives a server one of each thing that it must keep.
func foundClub(c *club) founders {
	m := founders{Ann: c.player("Ann"), Bo: c.player("Bo ♞"), Chen: c.player("陈"), Dara: c.player("Dara")}
	c.open(m.Dara, client.Settings{Name: "Waiting a/b"})

	timed := c.start(m.Ann, m.Bo, client.Settings{Name: "Timed", Clock: &client.TimeControl{InitialMs: timedStart.Milliseconds()}})
	timed.play(0, ruyLopez)
	timed[0].do(client.Command{Type: "offer", Kind: "draw"})

	solo := c.open(m.Chen, client.Settings{Name: "Computer", Computer: &client.Computer{Level: 2}})
	solo.do(client.MoveCommand("", "d2d4", 0))
	solo.await(hasPlies(2))

	match := c.start(m.Ann, m.Chen, client.Settings{Name: "Match"})
	match.play(0, scholarsMate)
	m.ReviewedGame = match[0].room.Game.ID
	c.review(m.Chen, m.ReviewedGame)
	match[1].do(client.Command{Type: "offer", Kind: "rematch"})
	match[0].do(client.Command{Type: "accept", Kind: "rematch"})
	table{match[1], match[0]}.play(0, "c2c4")
	return m
}

func hasPlies(plies int) func(client.Room) bool {
	return func(room client.Room) bool { return len(room.Game.Moves) == plies }
}

// checkClub finds all that foundClub made, and plays on in every room.
func checkClub(c *club, m founders) {
	t := c.t
	listed := map[string]string{}
	for _, room := range need(c.Lobby(c.ctx))(t).Rooms {
		listed[room.Name] = room.Status
	}
	same(t, "the lobby", listed, map[string]string{"Waiting a/b": "waiting", "Timed": "playing", "Match": "playing"})

	mate := need(c.Game(c.ctx, m.ReviewedGame))(t)
	same(t, "the finished game", mate.UCI(), strings.Fields(scholarsMate))
	same(t, "its result", mate.Result, &client.Result{Winner: "white", Reason: "checkmate"})
	mentions(t, c.page("/api/v1/games/"+mate.ID+"/pgn"), `[Black "陈"]`, "Qxf7# 1-0")
	mentions(t, c.page("/api/v1/games/"+mate.ID+"/review"), `"blunder"`)
	same(t, "Chen's finished games", len(need(c.EndedGames(c.ctx, m.Chen))(t)), 1)

	bo := c.join(m.Bo, "Timed")
	same(t, "the timed game", bo.room.Game.UCI(), strings.Fields(ruyLopez))
	same(t, "its Black", bo.room.Black.Player, m.Bo.Player)
	if clock := bo.room.Game.Clock; clock.Running != "black" || clock.BlackMs < (timedStart-time.Minute).Milliseconds() {
		t.Errorf("the time in storage was charged to the clock: %+v", clock)
	}
	bo.do(client.Command{Type: "accept", Kind: "draw"})
	same(t, "its result", c.room("Timed").Game.Result, &client.Result{Reason: "agreement"})

	ann := c.join(m.Ann, "Match")
	same(t, "the match's score", ann.room.Score[m.Ann.Player.ID], 1)
	ann.do(client.MoveCommand("", "e7e5", 1))

	chen := c.join(m.Chen, "Computer")
	chen.do(client.MoveCommand("", "g1f3", 2))
	chen.await(hasPlies(4))

	c.join(m.Bo, "Waiting a/b").do(client.Command{Type: "sit"})
	c.join(m.Dara, "Waiting a/b").do(client.MoveCommand("", "e2e4", 0))
}
