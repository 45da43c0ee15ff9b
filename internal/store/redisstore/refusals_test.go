package redisstore

import (
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

// documentedUser returns the ACL that the manual gives, as a line of redis.conf.
func documentedUser(t *testing.T) string {
	manual, err := os.ReadFile("../../../docs/storage.md")
	rule := regexp.MustCompile(`user chessroom on >PASSWORD .*`).Find(manual)
	if rule == nil {
		t.Fatalf("the manual has no ACL (error: %v)", err)
	}
	return string(rule)
}

func asDocumentedUser(server *redistest.Server) string {
	return (&url.URL{Scheme: "redis", User: url.UserPassword("chessroom", "PASSWORD"), Host: server.Addr()}).String()
}

func TestTheDocumentedACLUpgradesAndServes(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, redistest.Config(documentedUser(t)))
	asFormat1(server)
	f := storetest.New(t, at(asDocumentedUser(server)))
	f.Populate()
	f.Beat("node")
	ear := f.Watch("room")
	ear.Hears(storetest.Appended(f.Append("room")))
	f.Equal(server.MustDo("acl", "log"), []any{})
}

func TestARefusalByAnACLIsNamed(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, redistest.Config(documentedUser(t)))
	f := storetest.New(t, at(asDocumentedUser(server)))
	server.MustDo("acl", "setuser", "chessroom", "resetchannels", "-time", "-hget")
	_, err := f.Store.WatchPlayers(f.Ctx, func(store.Notice) {})
	f.Fails(err, errForbidden)
	f.Equal(strings.Contains(err.Error(), "channel"), true)
	_, err = f.Store.Heartbeat(f.Ctx, "node", store.Lasting) // inside a script
	f.Fails(err, errForbidden)
	_, err = f.TokenOwner("hash")
	f.Fails(err, errForbidden)
}

func TestAFullRedisTellsTheTimeAndLetsThingsBeDeleted(t *testing.T) {
	f, server := newFixture(t)
	f.Populate()
	server.MustDo("config", "set", "maxmemory", 1)
	f.Store = f.Open(true)
	beat, err := f.Store.Heartbeat(f.Ctx, "node", store.Lasting)
	f.Fails(err, store.ErrFull)
	f.Equal(beat.Now.IsZero(), false)
	f.Equal(len(beat.Outages), 1)
	f.Fails(f.Store.PutDoc(f.Ctx, store.Doc{Kind: "cup", ID: "new", Head: store.Head{Seq: 1}, Data: []byte("{}")}, store.Head{}), store.ErrFull)
	f.OK(f.Store.DeleteDoc(f.Ctx, "cup", "spring"))
	pruned, err := f.Store.PruneGames(f.Ctx, storetest.At(9))
	f.OK(err)
	f.Equal(pruned, 2)
}

func TestADamagedValueCostsOnlyItself(t *testing.T) {
	f, server := newFixture(t)
	f.CheckDamage(func() {
		server.MustDo("hset", partitionOf("waiting").key(listingsKey), "waiting", "rubbish")
		server.MustDo("hset", partitionOf("plain").key(gamesKey), "plain", "99:short")
		server.MustDo("hset", shared.key(playersKey), "bo", "2:Bo")
		server.MustDo("hset", partitionOf("spring").key(docsKey), docKey("cup", "spring"), "x:y")
	})
}

func TestARoomWithADamagedEntryCanBeDeleted(t *testing.T) {
	f, server := newFixture(t)
	f.Populate()
	server.MustDo("rpush", logKeys("a/b")[0], "rubbish")
	_, err := f.Store.Read(f.Ctx, "a/b", 8)
	f.Fails(err, store.ErrDamaged)
	head, games, err := f.Store.Remains(f.Ctx, "a/b")
	f.OK(err)
	f.OK(f.Store.Delete(f.Ctx, store.Removal{Room: "a/b", After: head, Games: store.GameChanges{Drop: games}}))
	_, err = f.Store.Game(f.Ctx, "running")
	f.Fails(err, store.ErrNotFound)
}
