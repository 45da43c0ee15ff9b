package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"maps"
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
					at.checkSet(t, set, "backup")
				})
			})
		})
	}
}

// checkSet serves a set's data, which upgrades it, and finds everything in it.
func (p place) checkSet(t *testing.T, set, form string) {
	notes, first := filepath.Join(set, form), filepath.Base(set) == "format-1"
	if form == "backup" {
		notes = filepath.Join(set, "sqlite")
	}
	c, founded := p.serve(t), readMembers(t, notes)
	if first { // What came later must work on top of it.
		founded.Enrolled = p.enrol(c, founded.Chen)
		p.restrict(t, founded.Dara)
		p.putDocs(t)
	} else {
		checkAnswers(c, filepath.Join(notes, "answers.jsonl"))
	}
	checkMembers(c, founded.Enrolled)
	checkClub(c, founded)
	mentions(t, c.page("/api/v1/config"), `"chat":"phrases"`, `"address":"http://chess.example/"`)
	mentions(t, p.run(t, "admin", "players", "Dara"), "muted")
	if !first {
		checkTournaments(c, founded.Tournaments)
		checkRooms(c, founded.Rooms, form != "backup")
		checkLearning(c, founded.Learning)
		checkBots(c, founded.Bots)
	}
	b := p.backend(t)
	defer b.Close()
	s := b.Store
	same(t, "the format once served", need(s.Format(t.Context()))(t), store.FormatVersion)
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
	if _, err := os.Stat(set); err == nil {
		t.Fatalf("%s exists. If it has been released, raise store.FormatVersion; if not, delete it first", set)
	}
	keep := func(content []byte, path ...string) {
		file := filepath.Join(set, filepath.Join(path...))
		succeed(t, os.MkdirAll(filepath.Dir(file), 0o755))
		succeed(t, os.WriteFile(file, content, 0o644))
	}
	found := func(at place, form string) *club {
		c := at.serve(t)
		at.putDocs(t)
		founded, pages := foundClub(c), new(survey)
		founded.Enrolled = at.enrol(c, founded.Chen)
		founded.Tournaments = at.foundTournaments(c, pages)
		coach := founded.Tournaments.Coach
		founded.Learning = foundLearning(c, coach, pages)
		founded.Bots = foundBots(c, pages)
		founded.Rooms = at.foundRooms(c, pages)
		at.restrict(t, founded.Dara)
		pages.add(coach, "/api/v1/host/members", "/api/v1/host/players", "/api/v1/games/"+founded.ReviewedGame+"/review")

		c.stop()
		time.Sleep(2 * store.OutageGap) // so that the set has an outage
		c = at.serve(t)
		founded.Lobby = c.listed()
		keep(pages.take(c), form, "answers.jsonl")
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

func readMembers(t *testing.T, folder string) founders {
	return decode[founders](t, need(os.ReadFile(filepath.Join(folder, "members.json")))(t))
}

// founders is what foundClub left to chance.
type founders struct {
	Ann, Bo, Chen, Dara client.Session
	ReviewedGame        string

	// From format 2 on.
	Lobby       map[string]string // each room's status, by its name
	Enrolled    belonging
	Tournaments *storedCups
	Rooms       *storedRooms
	Learning    *storedLearning
	Bots        *storedBots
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

func (c *club) listed() map[string]string {
	statuses := map[string]string{}
	for _, room := range need(c.Lobby(c.ctx))(c.t).Rooms {
		statuses[room.Name] = room.Status
	}
	return statuses
}

// checkClub finds all that foundClub made, and plays on in every room.
func checkClub(c *club, m founders) {
	t := c.t
	lobby := map[string]string{}
	maps.Copy(lobby, m.Lobby)
	maps.Copy(lobby, map[string]string{"Waiting a/b": "waiting", "Timed": "playing", "Match": "playing"})
	same(t, "the lobby", c.listed(), lobby)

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
