package server

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/chessroom/chessroom/internal/store"
)

const (
	sessionsPath = "/api/v1/sessions"
	membersPath  = "/api/v1/host/members"
)

// onTwoNodes runs test with two nodes on Redis, and with one in both places on SQLite.
func onTwoNodes(t *testing.T, accessCode string, test func(t *testing.T, a, b *testNode)) {
	onEachStore(t, func(t *testing.T, config Config) {
		config.AccessCode = accessCode
		a := startNode(t, config)
		b := a
		if config.RedisURL != "" {
			b = startNode(t, config)
		}
		test(t, a, b)
	})
}

// statusesOf makes requests at once, and counts their answers by status.
func statusesOf(requests ...func() testResponse) map[int]int {
	var mu sync.Mutex
	var group sync.WaitGroup
	counts := map[int]int{}
	for _, request := range requests {
		group.Go(func() {
			status := request().status
			mu.Lock()
			defer mu.Unlock()
			counts[status]++
		})
	}
	group.Wait()
	return counts
}

func (c testClient) addMembers(text string) doc {
	c.node.t.Helper()
	return c.post(membersPath, `{"text":%q}`, text).is(http.StatusCreated, `{}`)
}

func TestAHostCodeWorksOnce(t *testing.T) {
	onTwoNodes(t, "sesame", func(_ *testing.T, a, b *testNode) {
		first := a.player("First")
		first.get(membersPath).fails(http.StatusForbidden, "not_host")
		first.post("/api/v1/host/claim", `{"code":"WRONG"}`).fails(http.StatusNotFound, "host_code_not_found")
		first.post("/api/v1/host/claim", `{}`).fails(http.StatusNotFound, "host_code_not_found")

		code := a.hostCode()
		b.anonymous().post("/api/v1/host/claim", `{"code":%q}`, code).fails(http.StatusUnauthorized, "unauthorized")
		b.anonymous().post(sessionsPath, `{"name":" ","hostCode":%q}`, code).fails(http.StatusBadRequest, "bad_request")
		b.signIn(`{"name":"Coach","hostCode":%q}`, code).via(a).get("/api/v1/me").is(http.StatusOK, `{"host":true}`)
		a.anonymous().post(sessionsPath, `{"name":"Late","hostCode":%q}`, code).fails(http.StatusNotFound, "host_code_not_found")

		first.via(b).post("/api/v1/host/claim", `{"code":%q}`, a.hostCode()).hasStatus(http.StatusOK)
		first.get("/api/v1/me").is(http.StatusOK, `{"host":true}`)
	})
}

func TestTheLastHostStays(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		const hosts = "/api/v1/host/hosts/"
		coach, helper := a.host("Coach"), b.player("Helper")
		coach.request(http.MethodDelete, hosts+coach.id, "").fails(http.StatusConflict, "last_host")
		coach.request(http.MethodPut, hosts+"nobody", "").fails(http.StatusNotFound, "member_not_found")
		coach.request(http.MethodPut, hosts+helper.id, "").hasStatus(http.StatusNoContent)
		card := coach.post(membersPath+"/"+helper.id+"/card", "").is(http.StatusCreated, `{}`).text("card")
		helper = b.signIn(`{"card":%q}`, card)

		must(t, a.backend.Store.BlockPlayer(t.Context(), helper.id, true))
		coach.request(http.MethodDelete, hosts+coach.id, "").fails(http.StatusConflict, "last_host")
		must(t, a.backend.Store.BlockPlayer(t.Context(), helper.id, false))

		coach.request(http.MethodDelete, hosts+helper.id, "").hasStatus(http.StatusNoContent)
		helper.get(membersPath).fails(http.StatusForbidden, "not_host")
		b.anonymous().post(sessionsPath, `{"card":%q}`, card).fails(http.StatusNotFound, "card_not_found")

		coach.request(http.MethodPut, hosts+helper.id, "").hasStatus(http.StatusNoContent)
		got := statusesOf(
			func() testResponse { return coach.request(http.MethodDelete, hosts+coach.id, "") },
			func() testResponse { return helper.request(http.MethodDelete, hosts+helper.id, "") },
		)
		if got[http.StatusNoContent] != 1 || got[http.StatusConflict] != 1 {
			t.Errorf("two hosts who resigned at once got %v", got)
		}
	})
}

func TestACardSignsInUntilItIsReplaced(t *testing.T) {
	onTwoNodes(t, "sesame", func(t *testing.T, a, b *testNode) {
		coach := a.host("Coach")
		added := coach.addMembers("No.;Name;E-mail\n1;Sam;sam@example.org\n\n2;Ann;\n3;Sam;").
			has(`{"members":[{"name":"Sam"},{"name":"Ann"},{"name":"Sam"}],"skipped":[{"line":1}],"doubts":[]}`)
		id, card := added.text("members.1.id"), added.text("members.1.card")
		if !regexp.MustCompile(`^[34679ACDEFGHJKMNPRTWXY]{12}$`).MatchString(card) {
			t.Errorf("the card is %q", card)
		}
		ann := b.signIn(`{"card":%q}`, " "+strings.ToLower(card[:5])+" - "+card[5:])
		ann.get("/api/v1/me").is(http.StatusOK, `{"player":{"id":%q,"name":"Ann"},"member":true}`, id)
		ann.get(membersPath).fails(http.StatusForbidden, "not_host")
		transfer := ann.post("/api/v1/me/transfer", "").is(http.StatusCreated, `{}`).text("code")
		stored, err := a.backend.Store.Doc(t.Context(), "member", id)
		must(t, err)
		omits(t, fmt.Sprintf("%s %v", stored.Data, stored.Tags), card, "Ann")

		next := coach.post(membersPath+"/"+id+"/card", "").is(http.StatusCreated, `{}`).text("card")
		ann.get("/api/v1/me").fails(http.StatusUnauthorized, "unauthorized")
		b.anonymous().post(sessionsPath, `{"card":%q}`, card).fails(http.StatusNotFound, "card_not_found")
		b.anonymous().post(sessionsPath, `{"transfer":%q}`, transfer).fails(http.StatusNotFound, "transfer_not_found")

		coach.post("/api/v1/host/cards", `{"members":[%q,"nobody"]}`, id).fails(http.StatusNotFound, "member_not_found")
		b.signIn(`{"card":%q}`, next)
		both := coach.post("/api/v1/host/cards", `{"members":[%q,%q]}`, id, coach.id).
			is(http.StatusCreated, `{"members":[{"name":"Ann"},{"name":"Coach"}]}`)
		b.anonymous().post(sessionsPath, `{"card":%q}`, next).fails(http.StatusNotFound, "card_not_found")
		coach.get(membersPath).hasStatus(http.StatusOK)
		b.signIn(`{"card":%q}`, both.text("members.1.card")).get(membersPath).hasStatus(http.StatusOK)

		must(t, a.backend.Store.BlockPlayer(t.Context(), id, true))
		b.anonymous().post(sessionsPath, `{"card":%q}`, both.text("members.0.card")).fails(http.StatusForbidden, "blocked")

		own := coach.post(membersPath+"/"+coach.id+"/card", "").is(http.StatusCreated, `{}`).text("card")
		coach.isSignedOut()
		b.signIn(`{"card":%q}`, own).get(membersPath).hasStatus(http.StatusOK)
	})
}

func TestWrongCardsKeepNobodyElseOut(t *testing.T) {
	t.Parallel()
	n := startNode(t, Config{AccessCode: "sesame"})
	frozen(n.front.Limits.Cards)
	card := n.host("Coach").addMembers("Ann").text("members.0.card")
	counts := map[int]int{}
	for range 250 { // More than an address may start sessions.
		counts[n.anonymous().post(sessionsPath, `{"card":"AAA AAA AAA AAA"}`).status]++
	}
	if counts[http.StatusNotFound] != 30 || counts[http.StatusTooManyRequests] != 220 {
		t.Errorf("wrong cards got %v", counts)
	}
	n.signIn(`{"card":%q}`, card)
	n.player("A guest with the access code")
}

func TestAListIsNotAddedTwiceInSilence(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		coach := a.host("Coach")
		const keyed = `{"names":["Ann","Bo","Sam"],"key":"one tap","namesakes":0}`
		first := coach.post(membersPath, keyed).is(http.StatusCreated, `{}`)
		again := coach.via(b).post(membersPath, keyed).is(http.StatusCreated, `{"members":[{"id":%q},{},{}]}`, first.text("members.0.id"))
		a.signIn(`{"card":%q}`, again.text("members.0.card"))

		const nextWeek = `{"text":"ann\nBo\nSam\nSam"}`
		coach.post(membersPath, `{"text":"ann\nBo\nSam\nSam","namesakes":2}`).fails(http.StatusConflict, "already_members")
		preview := coach.post(membersPath+"/preview", nextWeek).is(http.StatusOK, `{"rows":[{"namesake":true},{"namesake":true},{"namesake":true},{}]}`)
		if preview.at("rows.3.namesake") != nil {
			t.Errorf("the second Sam is new: %s", preview.raw)
		}
		long := "Cy\n" + strings.Repeat("x", 33)
		coach.post(membersPath+"/preview", `{"text":%q}`, long).is(http.StatusOK, `{"rows":[{},{"unfit":{"key":"text.tooLong"}}]}`)
		mentions(t, coach.post(membersPath, `{"text":%q}`, long).fails(http.StatusBadRequest, "bad_request"), "line 2", "32 characters")
		coach.post(membersPath, `{"text":"Name\n\n"}`).fails(http.StatusBadRequest, "bad_request")
		coach.get(membersPath).is(http.StatusOK, `{"members":[{"host":true},{},{},{}]}`)

		coach.addMembers("Sam\nDi").has(`{"members":[{"namesake":true},{}]}`)
		coach.post(membersPath, `{"text":"Ann\nBo","namesakes":2}`).hasStatus(http.StatusCreated)
		coach.addMembers("Ann\nBo").has(`{"members":[{"namesake":true},{"namesake":true}]}`)
	})
}

func TestTwoHostsCannotPassTheLimitTogether(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		list := func(prefix string, count int) string {
			var text strings.Builder
			for i := range count {
				fmt.Fprintf(&text, "%s %d\n", prefix, i)
			}
			return text.String()
		}
		coach, helper := a.host("Coach"), b.host("Helper")
		got := statusesOf(
			func() testResponse { return coach.post(membersPath, `{"text":%q}`, list("Ann", 600)) },
			func() testResponse { return helper.post(membersPath, `{"text":%q}`, list("Bo", 600)) },
		)
		if got[http.StatusCreated] != 1 || got[http.StatusConflict] != 1 {
			t.Fatalf("two lists of 600 got %v", got)
		}
		last := coach.addMembers(list("Cy", 400))
		coach.post(membersPath, `{"text":"Di"}`).fails(http.StatusConflict, "too_many_members")
		coach.request(http.MethodPut, membersPath+"/"+a.player("Guest").id, "").fails(http.StatusConflict, "too_many_members")
		must(t, a.backend.Store.ErasePlayer(t.Context(), last.text("members.0.id")))
		helper.addMembers("Di")
	})
}

func TestAGuestIsMadeAMemberAndKeepsTheirGames(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		coach, ann := a.host("Coach"), b.player("Ann")
		game := ann.create(`{"computer":{"level":1},"color":"white"}`).text("game.id")
		coach.post(membersPath+"/"+ann.id+"/card", "").fails(http.StatusNotFound, "member_not_found")
		card := coach.request(http.MethodPut, membersPath+"/"+ann.id, "").is(http.StatusCreated, `{"name":"Ann"}`).text("card")
		coach.request(http.MethodPut, membersPath+"/"+ann.id, "").fails(http.StatusConflict, "already_members")
		ann.get("/api/v1/me").is(http.StatusOK, `{"member":true}`)
		mentions(t, b.signIn(`{"card":%q}`, card).get("/api/v1/me/games").hasStatus(http.StatusOK).raw, game)
	})
}

func TestAnErasedMemberLeavesNothing(t *testing.T) {
	onTwoNodes(t, "", func(t *testing.T, a, b *testNode) {
		coach := a.host("Coach")
		added := coach.addMembers("Ann")
		id := added.text("members.0.id")
		b.signIn(`{"door":%q,"member":%q}`, coach.openDoor(0, id), id)
		must(t, b.backend.Store.ErasePlayer(t.Context(), id))

		a.anonymous().post(sessionsPath, `{"card":%q}`, added.text("members.0.card")).fails(http.StatusNotFound, "card_not_found")
		coach.post(membersPath+"/"+id+"/card", "").fails(http.StatusNotFound, "member_not_found")
		coach.request(http.MethodPut, membersPath+"/"+id, "").fails(http.StatusNotFound, "member_not_found")
		coach.request(http.MethodPut, "/api/v1/host/hosts/"+id, "").fails(http.StatusNotFound, "member_not_found")
		coach.openDoor(0, id)
		for _, kind := range []string{"member", "door"} {
			docs, _, err := a.backend.Store.ListDocs(t.Context(), store.DocQuery{Kind: kind, Limit: 10})
			must(t, err)
			if len(docs) != 1 {
				t.Fatalf("there are %d documents of the kind %s", len(docs), kind)
			}
			omits(t, fmt.Sprintf("%s %s %v", docs[0].ID, docs[0].Data, docs[0].Tags), id)
		}
	})
}
