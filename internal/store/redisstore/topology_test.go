package redisstore

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/dev/redistest"
	"github.com/chessroom/chessroom/internal/dev/storetest"
	"github.com/chessroom/chessroom/internal/store"
)

const password = "hunter2 @:/?#%"

var secured = []redistest.Option{redistest.Password(password), redistest.TLS()}

// emptied is the backend on servers that outlive each test.
func emptied(url string, masters ...*redistest.Server) storetest.Backend {
	return func(t testing.TB) func(bool) store.Store {
		for _, master := range masters {
			master.MustDo("flushall")
		}
		return func(serving bool) store.Store {
			s := at(url)(t)(serving).(*Store)
			s.channelPrefix += t.Name() // The last test's notices may still be crossing a Cluster.
			return s
		}
	}
}

// A Cluster refuses a script that reaches beyond its slot, which no standalone server shows. The suite
// runs here under the documented ACL, which is thereby enough for everything.
func TestConformanceOfCluster(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t, redistest.Config(documentedUser(t)))
	storetest.Run(t, emptied(asDocumentedUser(cluster.Masters[0]), cluster.Masters...))
}

func TestConformanceOfSecuredCluster(t *testing.T) {
	slow(t)
	cluster := redistest.StartCluster(t, secured...)
	storetest.Run(t, emptied(cluster.URL(), cluster.Masters...))
}

func TestConformanceOfSecuredSentinel(t *testing.T) {
	slow(t)
	sentinel := redistest.StartSentinel(t, secured...)
	storetest.Run(t, emptied(sentinel.URL(), sentinel.Master))
}

func TestPasswordAndTLS(t *testing.T) {
	f, _ := newFixture(t, secured...)
	ear := f.Watch("room")
	ear.Hears(storetest.Appended(f.Append("room")))
}

func TestAClientCertificateAndAnAccountWithFewRights(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, redistest.TLS(), redistest.Config("tls-auth-clients yes", "user default off",
		"user club on >secret ~chessroom:* &chessroom:* +@all -@dangerous"))
	address, err := url.Parse(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	address.User = url.UserPassword("club", "secret")
	if _, err := Open(t.Context(), address.String(), Options{}); err == nil {
		t.Fatal("opened without a certificate")
	}

	dir := filepath.Dir(address.Query().Get("ca"))
	address.RawQuery += "&" + url.Values{"cert": {filepath.Join(dir, "cert.pem")}, "key": {filepath.Join(dir, "key.pem")}}.Encode()
	f := storetest.New(t, at(address.String()))
	f.Populate()
	f.Beat("node")
	ear := f.Watch("room")
	ear.Hears(storetest.Appended(f.Append("room")))
}

func TestAClusterSpreadsRoomsAndOutlivesACrashOfEachMaster(t *testing.T) {
	slow(t)
	cluster := redistest.StartCluster(t)
	f := storetest.New(t, at(cluster.URL()))
	const rooms = 60
	for round, master := range cluster.Masters {
		for i := range rooms {
			f.Append(fmt.Sprint(i))
		}
		if held := len(texts(master.MustDo("keys", "*:log:*"))); held < rooms/6 {
			t.Errorf("a master holds %d of %d rooms", held, rooms)
		}

		master.Kill()
		f.Unavailable(f.Store.Ping(f.Ctx))
		_, err := f.Store.Heartbeat(f.Ctx, "node", store.Lasting)
		f.Unavailable(err)
		master.Restart()
		f.Eventually(func() error { return f.Store.Ping(f.Ctx) })
		for i := range rooms {
			f.Equal(len(f.Read(fmt.Sprint(i))), round+1)
		}
	}
	ear := f.Watch("0")
	ear.Hears(storetest.Appended(f.Append("0")))
}

func TestAClusterIsFollowedThroughAFailoverOfEachMaster(t *testing.T) {
	slow(t)
	cluster := redistest.StartCluster(t)
	f := storetest.New(t, at(cluster.URL()))
	f.Populate()
	want, ear := f.Dump(), f.Watch("room")
	for i := range cluster.Masters {
		cluster.Failover(i)
		f.Eventually(func() error { return f.Store.Ping(f.Ctx) })
		f.Equal(f.Dump(), want)
	}
	ear.Hears(store.Notice{Kind: store.Missed}) // Whichever master it listened to is gone.
	ear.Hears(storetest.Appended(f.Append("room")))
}

func TestAFailoverThatLosesAnEntryIsNoticed(t *testing.T) {
	slow(t)
	sentinel := redistest.StartSentinel(t, redistest.Password(password))
	f := storetest.New(t, at(sentinel.URL()))
	first := f.Append("room")
	sentinel.AwaitReplication()

	// The replica is cut off, and cannot log in again.
	sentinel.Replica.MustDo("config", "set", "masterauth", "wrong")
	sentinel.Replica.MustDo("client", "kill", "type", "master")
	ear := f.Watch("room")
	ear.Hears(storetest.Appended(f.Append("room")))
	sentinel.Failover()

	ear.Hears(store.Notice{Kind: store.Missed})
	other := f.Next("room")
	other.After, other.Entry.Seq = first.Entry.Head, 2
	f.Eventually(func() error { return f.Store.Append(f.Ctx, other) })
	f.Fails(f.Store.Append(f.Ctx, f.Next("room")), store.ErrConflict) // It follows the lost entry 2.
	f.Equal(f.Read("room"), []store.Entry{first.Entry, other.Entry})
}

func TestAFailedOpenSaysWhyInOneLineWithoutThePassword(t *testing.T) {
	t.Parallel()
	plain, private, stopped := redistest.Start(t, redistest.Password("right")), redistest.Start(t, redistest.TLS()), redistest.Start(t)
	stopped.Kill()
	login, down := url.UserPassword("", password).String()+"@", stopped.Addr()
	for address, want := range map[string]string{
		"redis://" + login + down:                                  "refused",
		"redis://" + login + down + "?addr=" + down:                "refused",
		"redis://" + login + down + "?master_name=m&addr=" + down:  "sentinel",
		"redis://" + login + plain.Addr():                          "WRONGPASS",
		"redis://" + plain.Addr():                                  "NOAUTH",
		"rediss://" + login + private.Addr():                       "unknown authority",
		"rediss://" + login + down + "?ca=missing.pem":             "missing.pem",
		"rediss://" + login + down + "?ca=store.go":                "no PEM certificate",
		"rediss://" + login + down + "?cert=store.go&key=store.go": "cert and key",
		"redis://" + login + down + "?ca=ca.pem":                   "need rediss",
		"redis://" + login + down + "/1?addr=" + down:              "only database 0",
		"redis://" + login + down + "/one":                         "expected redis://",
		"http://" + login + down:                                   "expected redis://",
		"redis://:" + password + "@" + down:                        "expected redis://",
		"redis://" + down + "/hunter2@" + down:                     "expected redis://",
		"redis://" + down + "#hunter2@" + down:                     "expected redis://",
		"redis://" + down + "?hunter2@" + down:                     "unknown parameter",
		down:                                                       "expected redis://",
	} {
		_, err := Open(t.Context(), address, Options{Serving: true})
		got := fmt.Sprint(err)
		if !strings.Contains(got, want) || strings.Contains(got, "hunter2") || strings.Contains(got, "\n") {
			t.Errorf("%s: got %q, want one line with %q", address, got, want)
		}
	}
}
