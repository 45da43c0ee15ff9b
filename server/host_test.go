package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/backup"
	"github.com/chessroom/chessroom/server/internal/web"
)

const hostAPI = "/api/v1/host"

func (c testClient) patch(path, body string) testResponse {
	c.node.t.Helper()
	return c.request(http.MethodPatch, path, body)
}

func (c testClient) sets(settings string) {
	c.node.t.Helper()
	c.patch(hostAPI+"/settings", settings).is(http.StatusOK, "%s", settings)
}

// enrols adds a member, and signs them in by their card.
func (c testClient) enrols(name string) testClient {
	c.node.t.Helper()
	added := c.post(hostAPI+"/members", `{"text":%q}`, name).is(http.StatusCreated, `{}`)
	return c.node.signIn(`{"card":%q}`, added.text("members.0.card"))
}

func TestEveryHostRouteRefusesAllButHosts(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{NoRateLimits: true})
	host, guest := n.host("Coach"), n.player("Guest")
	member := host.enrols("Ann")
	parameter := regexp.MustCompile(`[:*]\w+`)
	for _, settings := range []string{`{"membersOnly":false}`, `{"membersOnly":true}`} {
		host.sets(settings)
		checked := 0
		for _, route := range n.router.Routes() {
			if !strings.HasPrefix(route.Path+"/", hostAPI+"/") {
				continue
			}
			checked++
			path := parameter.ReplaceAllString(route.Path, member.id)
			n.anonymous().request(route.Method, path, `{}`).fails(http.StatusUnauthorized, "unauthorized")
			if route.Path != hostAPI+"/claim" { // which is how anyone becomes a host
				guest.request(route.Method, path, `{}`).fails(http.StatusForbidden, "not_host")
				member.request(route.Method, path, `{}`).fails(http.StatusForbidden, "not_host")
			}
		}
		if checked < 20 {
			t.Errorf("only %d routes are under %s", checked, hostAPI)
		}
	}
}

func TestAHostSeesWhatEveryoneIsDoing(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		host := a.host("Coach")
		g := startGameOf(a.player("Ann"), b.player("Bo"), "")
		cy, dee, eve := a.player("Cy"), b.player("Dee"), b.player("Eve")
		cy.join(g.room)
		dee.join(dee.create(`{"name":"Attic","private":true}`).text("name"))
		dee.join(g.room)
		elsewhere := eve.open("/api/v1/me/ws")
		a.player("Evan")
		a.anonymous().join(g.room)

		shows := func(pattern string, args ...any) {
			t.Helper()
			eventually(t, pattern, func() bool { return host.get(hostAPI+"/here").is(http.StatusOK, `{}`).matches(pattern, args...) })
		}
		shows(`{"total":5,"people":[
			{"name":"Ann","activity":{"doing":"playing","opponent":{"name":"Bo"}}},
			{"name":"Bo","activity":{"doing":"playing","opponent":{"name":"Ann"}}},
			{"name":"Cy","activity":{"doing":"watching","room":%q}},
			{"name":"Dee","activity":{"doing":"waiting","room":"Attic"}},
			{"name":"Eve","activity":{"doing":"elsewhere"}}]}`, g.room)
		g.play("f2f3 e7e5 g2g4 d8h4")
		elsewhere.drop()
		shows(`{"total":4,"people":[{"activity":{"doing":"finished"}},{"activity":{"doing":"finished"}},{},{}]}`)
		host.get(hostAPI+"/players?search=EV").is(http.StatusOK, `{"total":2,"people":[{"name":"Evan"},{"name":"Eve"}]}`)

		host.get(hostAPI+"/rooms?search=atti").is(http.StatusOK, `{"total":1,"rooms":[{"name":"Attic","private":true,"present":1}]}`)
		inAttic := dee.join("Attic")
		host.request(http.MethodDelete, hostAPI+"/rooms/attic", "").hasStatus(http.StatusNoContent)
		inAttic.awaitClose(int(web.CloseRoomGone))
		host.request(http.MethodDelete, hostAPI+"/rooms/attic", "").fails(http.StatusNotFound, "room_not_found")
	})
}

func TestAHostSeesAThousandPeople(t *testing.T) {
	if !slowTestsWanted() {
		t.Skip("slow; set CHESSROOM_SLOW=1")
	}
	onEachStore(t, func(t *testing.T, config Config) {
		config.NoRateLimits = true
		n := startNode(t, config)
		host := n.host("Coach")
		for range 500 {
			n.startGame("")
		}
		for range 2 {
			began := time.Now()
			here := host.get(hostAPI+"/here").is(http.StatusOK, `{"total":1000}`)
			t.Logf("the list took %v", time.Since(began))
			if playing := strings.Count(here.raw, `"doing":"playing"`); playing != 1000 {
				t.Errorf("%d are playing", playing)
			}
		}
	})
}

func TestAHostRenamesMutesBlocksAndErases(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		host := a.host("Coach")
		g := startGameOf(b.player("Rude"), b.player("Bo"), "")
		rude := hostAPI + "/players/" + g.ann.id

		host.patch(rude, `{"name":"","muted":true}`).fails(http.StatusBadRequest, "bad_request")
		host.patch(rude, `{"name":"Ann"}`).is(http.StatusOK, `{"name":"Ann","nameFixed":true,"muted":false}`)
		g.black.awaitRoom(`{"white":{"name":"Ann"}}`)
		g.ann.patch("/api/v1/me", `{"name":"Rude"}`).fails(http.StatusForbidden, "not_allowed")
		host.enrols("Cy").patch("/api/v1/me", `{"name":"Rude"}`).fails(http.StatusForbidden, "not_allowed")
		host.patch(rude, `{"nameFixed":false}`).hasStatus(http.StatusOK)
		g.ann.patch("/api/v1/me", `{"name":"Anna"}`).hasStatus(http.StatusOK)

		g.white.do(`{"type":"chat","text":"boo"}`)
		host.patch(rude, `{"muted":true}`).hasStatus(http.StatusOK)
		g.white.gets("not_allowed", `{"type":"chat","text":"boo"}`)
		g.white.gets("not_allowed", `{"type":"chat","phrase":"hello"}`)
		g.black.do(`{"type":"chat","text":"thanks"}`)
		host.get(hostAPI+"/chat").is(http.StatusOK, `{"lines":[{"name":"Bo","text":"thanks"},{"player":%q,"text":"boo"}]}`, g.ann.id)
		host.get(hostAPI+"/players").is(http.StatusOK, `{"people":[{"name":"Anna","muted":true}]}`)

		host.patch(rude, `{"blocked":true}`).is(http.StatusOK, `{"blocked":true}`)
		g.white.awaitClose(int(web.CloseBarred))
		host.patch(rude, `{"blocked":false}`).hasStatus(http.StatusOK)
		g.ann.get("/api/v1/me").hasStatus(http.StatusOK)

		host.request(http.MethodDelete, rude, "").hasStatus(http.StatusNoContent)
		host.patch(rude, `{"muted":true}`).fails(http.StatusNotFound, "player_not_found")
		host.get(hostAPI+"/chat").is(http.StatusOK, `{"lines":[{"name":"Bo"}]}`)
		if left, err := a.club.Restrictions.All(t.Context()); err != nil || len(left) > 0 {
			t.Errorf("an erasure left the restrictions %v (error: %v)", left, err)
		}

		host.patch(hostAPI+"/players/"+host.id, `{"blocked":true}`).fails(http.StatusForbidden, "not_allowed")
		host.request(http.MethodDelete, hostAPI+"/players/"+host.id, "").fails(http.StatusForbidden, "not_allowed")
	})
}

func TestAPlayerHearsWhatAHostMakesOfThem(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		coach, ann := a.host("Coach"), b.player("Ann")
		for _, change := range []struct {
			method, route, body, field string
			want                       bool
		}{
			{http.MethodPut, "/hosts/", "", "host", true},
			{http.MethodDelete, "/hosts/", "", "host", false},
			{http.MethodPut, "/members/", "", "member", true},
			{http.MethodPatch, "/players/", `{"muted":true}`, "muted", true},
			{http.MethodPatch, "/players/", `{"muted":false}`, "muted", false},
		} {
			own := ann.open("/api/v1/me/ws")
			own.await(`{"type":"changed"}`) // the first comes at once
			coach.request(change.method, hostAPI+change.route+ann.id, change.body)
			own.await(`{"type":"changed"}`)
			if got := ann.get("/api/v1/me").is(http.StatusOK, `{}`).matches(`{%q:true}`, change.field); got != change.want {
				t.Errorf("after %s %s, %s is %t", change.method, change.route, change.field, got)
			}
			own.drop()
		}
	})
}

func TestAHostsBackupHoldsTheClubOnEitherStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, into Config) {
		n := startNode(t, Config{})
		host, g := n.host("Coach"), n.startGame("")
		g.play("f2f3 e7e5 g2g4 d8h4")
		const settings = `{"chat":"phrases","engineHelp":false,"address":"http://chess.example/"}`
		host.sets(settings)
		host.patch(hostAPI+"/players/"+g.ann.id, `{"muted":true}`).hasStatus(http.StatusOK)
		file := host.get(hostAPI + "/backup").hasStatus(http.StatusOK).raw

		b, err := backend.Open(t.Context(), backend.Config{DataDir: into.DataDir, RedisURL: into.RedisURL})
		must(t, err)
		_, err = backup.Restore(t.Context(), b.Store, strings.NewReader(file))
		must(t, errors.Join(err, b.Close()))
		host = host.via(startNode(t, into))
		host.get(hostAPI+"/settings").is(http.StatusOK, settings)
		host.get(hostAPI+"/players/"+g.ann.id).is(http.StatusOK, `{"muted":true}`)
		mentions(t, host.get(hostAPI+"/pgn").hasStatus(http.StatusOK).raw, `[White "Ann"]`, "Qh4#")
		omits(t, host.get(hostAPI+"/pgn?since=99999999999999").hasStatus(http.StatusOK).raw, "Ann")
		host.get(hostAPI+"/pgn?since=2026-09-01").fails(http.StatusBadRequest, "bad_request")
	})
}

func TestADownloadThatFailsNeverLooksWhole(t *testing.T) {
	t.Parallel()
	s, err := New(t.Context(), Config{DataDir: t.TempDir()})
	must(t, err)
	defer s.Close()
	r := s.front.NewRoutes()
	for path, size := range map[string]int{"/early": 10, "/late": 1 << 20} {
		r.Root.GET(path, web.Handle(func(c *gin.Context) error {
			return s.front.Download(c, "games.pgn", "text/plain", func(_ context.Context, w io.Writer) error {
				_, err := w.Write(make([]byte, size))
				return errors.Join(err, errors.New("the store has gone"))
			})
		}))
	}
	site := httptest.NewServer(r.Engine)
	defer site.Close()

	early, err := site.Client().Get(site.URL + "/early")
	must(t, err)
	defer early.Body.Close()
	if early.StatusCode != http.StatusServiceUnavailable || early.Header.Get("Content-Disposition") != "" {
		t.Errorf("an early failure gave %s with %v", early.Status, early.Header)
	}
	late, err := site.Client().Get(site.URL + "/late")
	must(t, err)
	defer late.Body.Close()
	if _, err := io.ReadAll(late.Body); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a late failure ended with %v", err)
	}
}
