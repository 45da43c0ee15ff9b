package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/dev/client"
)

// startLines runs a server until stop, and returns all that it printed as it started.
func (p place) startLines(t *testing.T, flags ...string) (printed string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer in.Close()
		run(ctx, p.args(append(flags, "--addr", "127.0.0.1:0")...), streams{nil, in, in})
	}()
	for lines := bufio.NewScanner(out); lines.Scan() && !strings.Contains(lines.Text(), "msg=serving"); {
		printed += lines.Text() + "\n"
	}
	go func() { _, _ = io.Copy(io.Discard, out) }()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return printed, stop
}

func (c *club) signIn(request map[string]string) (s client.Session) {
	c.t.Helper()
	answer := need(c.Post(c.ctx, "/api/v1/sessions", need(json.Marshal(request))(c.t)))(c.t)
	succeed(c.t, json.Unmarshal(answer, &s))
	return s
}

func TestAStartOffersAHostLinkUntilThereIsAHost(t *testing.T) {
	onEachStore(t, func(t *testing.T, at place) {
		printed, stop := at.startLines(t, "--base-path", "/chess")
		found := regexp.MustCompile(`(?s)^Chessroom is running. Open it\n  on this computer:  (\S+/chess/)\n.*\n  (\S+)#host=(\w+)\n$`).FindStringSubmatch(printed)
		if found == nil || found[1] != found[2] {
			t.Fatalf("the start printed:\n%s", printed)
		}
		if link := at.run(t, "admin", "host-link"); !regexp.MustCompile(`^` + regexp.QuoteMeta(found[1]) + `#host=\w+\n$`).MatchString(link) {
			t.Errorf("host-link printed %q", link)
		}
		c := &club{Client: need(client.New(found[1]))(t), t: t, ctx: t.Context()}
		c.signIn(map[string]string{"name": "Coach", "hostCode": found[3]})
		stop()

		for want, flags := range map[string][]string{
			"https://example.org/chess/#host=": {"--public-url", "https://example.org", "--base-path", "chess", "--published", "9000"},
			"http://localhost:9000/a/#host=":   {"--published", "9000", "--base-path", "a"},
			"http://127.0.0.1:9001/#host=":     {"--published", "127.0.0.1:9001"},
		} {
			printed, stop := at.startLines(t, flags...)
			if link := at.run(t, "admin", "host-link"); strings.Contains(printed, "#host=") || !strings.HasPrefix(link, want) {
				t.Errorf("with %q, host-link printed %q, and the start:\n%s", flags, link, printed)
			}
			stop()
		}
	})
}

// belonging is what enrol left to chance.
type belonging struct {
	Host          client.Player
	HostsCard     string
	Guest, Member members.Card
}

// enrol gives a club a host with a card, a member from a list who came in by the door, and one who was a guest.
func (p place) enrol(c *club, guest client.Session) (m belonging) {
	t, b := c.t, p.backend(c.t)
	defer b.Close()
	roster := members.New(b.Store, b.Players, slog.Default())
	m.Host = c.signIn(map[string]string{"name": "Coach", "hostCode": need(roster.NewHostCode(c.ctx))(t)}).Player
	m.HostsCard = need(roster.ReplaceCard(c.ctx, m.Host.ID, ""))(t).Card
	m.Guest = need(roster.Admit(c.ctx, guest.Player.ID))(t)
	cards, _, err := roster.Add(c.ctx, members.Intake{Names: []string{"Élodie"}})
	succeed(t, err)
	m.Member = cards[0]
	succeed(t, roster.OpenDoor(c.ctx, []string{m.Member.ID}, 0))
	c.signIn(map[string]string{"door": need(roster.Door(c.ctx))(t).Code, "member": m.Member.ID})
	return m
}

// checkMembers finds all that enrol made and that does not end with the day.
func checkMembers(c *club, m belonging) {
	t := c.t
	host := c.signIn(map[string]string{"card": m.HostsCard})
	same(t, "the host", host.Player, m.Host)
	mentions(t, c.pageAs(host, "/api/v1/host/members"), `"name":"Élodie","member":true,"host":false,"hasCard":true`)
	mentions(t, c.pageAs(host, "/api/v1/host/door"), `"name":"Élodie","ticked":true`)
	same(t, "a member", c.signIn(map[string]string{"card": m.Member.Card}).Player.ID, m.Member.ID)
	formerGuest := c.signIn(map[string]string{"card": m.Guest.Card})
	same(t, "a former guest's finished games", len(need(c.EndedGames(c.ctx, formerGuest))(t)), 1)
}

func TestMembersGoThroughBackupAndRestore(t *testing.T) {
	sqlite, redis, back := newFolder(t), newRedis(t), newFolder(t)
	c, file := sqlite.serve(t), filepath.Join(t.TempDir(), "club.backup")
	enrolled := sqlite.enrol(c, foundClub(c).Chen)
	for _, step := range [][2]place{{sqlite, redis}, {redis, back}} {
		step[0].run(t, "backup", file+step[0].flag)
		step[1].run(t, "restore", file+step[0].flag)
		checkMembers(step[1].serve(t), enrolled)
	}
}
