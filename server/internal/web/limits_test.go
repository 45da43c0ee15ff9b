package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/words"
)

func TestALimitRefillsAndSparesOthers(t *testing.T) {
	l := &Limit{
		refusal: rateLimited(words.New("limit.test", "no")),
		Player:  Allowance{2, 1},
		Address: Allowance{3, 1},
	}
	now := time.Unix(1e9, 0)
	for i, step := range []struct {
		wait    time.Duration
		who     caller
		allowed bool
	}{
		{0, caller{"ann", "school"}, true},
		{0, caller{"ann", "school"}, true},
		{0, caller{"ann", "school"}, false},
		{0, caller{"ann", "home"}, false},
		{0, caller{"bo", "school"}, true}, // Ann's refusals cost the school nothing.
		{0, caller{"", "school"}, false},
		{0, caller{"cy", "home"}, true},
		{time.Second, caller{"ann", "school"}, true},
		{2 * sweepInterval, caller{"di", "club"}, true},
	} {
		now = now.Add(step.wait)
		if err := l.spend(step.who, now); (err == nil) != step.allowed {
			t.Errorf("step %d: %v got %v", i, step.who, err)
		}
	}
	if kept := len(l.players.byKey) + len(l.addresses.byKey); kept != 2 {
		t.Errorf("%d buckets are kept for one caller", kept)
	}
}

func TestCallersWhoKeepThePaceAreNeverRefused(t *testing.T) {
	l := newLimits(false).Requests
	now := time.Unix(1e9, 0)
	for _, classmates := range []int{1, 60} {
		for range 300 {
			var wait time.Duration
			for i := range classmates {
				who := caller{fmt.Sprint("pupil ", i), "school"}
				must(t, l.spend(who, now))
				wait = min(l.untilHalfFull(who, now), longestPace)
			}
			now = now.Add(wait)
		}
	}
	if wait := l.untilHalfFull(caller{"ann", "home"}, now); wait != 0 {
		t.Errorf("someone who has spent nothing waits %v", wait)
	}
}

func TestTheClientAddressComesOnlyFromTrustedHops(t *testing.T) {
	s := &Front{config: Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}
	for _, c := range []struct {
		name, peer string
		forwarded  []string
		want       string
	}{
		{"an untrusted peer", "192.0.2.1:5", []string{"192.0.2.9"}, "192.0.2.1"},
		{"a proxy that says nothing", "10.0.0.1:5", nil, "10.0.0.1"},
		{"a hop that the client made up", "10.0.0.1:5", []string{"192.0.2.9, 192.0.2.1"}, "192.0.2.1"},
		{"two proxies", "10.0.0.1:5", []string{"192.0.2.9", "192.0.2.1, 10.0.0.2"}, "192.0.2.1"},
		{"a hop with a port", "[::ffff:10.0.0.1]:5", []string{"192.0.2.1:44"}, "192.0.2.1"},
		{"nonsense", "10.0.0.1:5", []string{"192.0.2.9, unknown"}, "10.0.0.1"},
		{"IPv6 counts by network", "[2001:db8::1%eth0]:5", nil, "2001:db8::/64"},
	} {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.RemoteAddr, r.Header["X-Forwarded-For"] = c.peer, c.forwarded
		if got := addressKey(s.clientAddress(r)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
