package storetest

import (
	"errors"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// tick returns a time by the store's clock that is later than all that happened before.
func (f *Fixture) tick() time.Time {
	f.T.Helper()
	time.Sleep(2 * time.Millisecond)
	return f.Beat("clock").Now
}

func (f *Fixture) online() int {
	f.T.Helper()
	return value(f.Store.CountOnline(f.Ctx))(f)
}

func (f *Fixture) between(got, earliest, latest time.Time) {
	f.T.Helper()
	if got.Before(earliest) || got.After(latest) {
		f.T.Fatalf("got %v, want from %v to %v", got, earliest, latest)
	}
}

var nodeRules = []rule{
	{"a silence of all nodes is an outage, and the silent lose their leases", func(f *Fixture) {
		first := f.Beat("alive")
		f.Equal(first.Outages, []store.Outage{})
		f.Beat("dead")
		f.Append("room", listed(store.Open, At(0), ""))
		f.visit("alive", "room", watching("bo"))
		f.visit("dead", "room", seated("ann"), watching("bo"))
		f.visit("never beat", "room", watching("cy"))
		f.OK(f.Store.SetOnline(f.Ctx, "alive", []string{"bo"}, nil))
		f.OK(f.Store.SetOnline(f.Ctx, "dead", []string{"ann", "bo"}, nil))
		f.OK(f.Store.SetOnline(f.Ctx, "never beat", []string{"cy"}, nil))
		ear := f.Watch("room")
		earliest := f.tick()
		last := f.Beat("dead")

		time.Sleep(store.NodeLease + 100*time.Millisecond) // The silence is what is tested.
		back := f.Beat("alive")
		f.Equal(back.NewLease, false)
		outage := back.Outages[len(back.Outages)-1]
		f.Equal(outage.From, last.Now)
		f.between(outage.To, last.Now.Add(store.NodeLease), back.Now)
		ear.Hears(store.Notice{Kind: store.PresenceChanged})
		f.Equal(f.presence("room").Online, []string{"bo"})
		f.between(f.presence("room").Since["ann"], earliest, last.Now)
		f.Equal(f.shelfOf("room"), store.Unattended)
		f.Equal(f.online(), 1)

		f.visit("dead", "room", seated("ann")) // which does not hide from it that it lost its lease
		revived := f.Beat("dead")
		f.Equal(revived.NewLease, true)
		f.Equal(revived.Outages[:len(back.Outages)], back.Outages)
	}},
	{"fleeting heartbeats keep a lease, and an outage begins at the last", func(f *Fixture) {
		f.Append("room")
		f.Beat("node")
		f.visit("node", "room", seated("ann"))
		var last store.Beat
		for range 3 {
			time.Sleep(2 * time.Millisecond)
			last = value(f.Store.Heartbeat(f.Ctx, "node", store.Fleeting))(f)
			f.Equal(last.NewLease, false)
		}
		time.Sleep(store.OutageGap + 100*time.Millisecond) // The silence is what is tested.
		back := value(f.Store.Heartbeat(f.Ctx, "node", store.Fleeting))(f)
		f.Equal(back.Outages[len(last.Outages):], []store.Outage{{From: last.Now, To: back.Now}})
		f.Equal(f.presence("room").Online, []string{"ann"})

		f.OK(f.Store.Retire(f.Ctx, "node"))
		f.Equal(value(f.Store.Heartbeat(f.Ctx, "node", store.Fleeting))(f).NewLease, true)
	}},
	{"steady heartbeats are no outage", func(f *Fixture) {
		f.Eventually(func() error {
			one, two := f.Beat("a"), f.Beat("b")
			if two.Now.Sub(one.Now) > store.OutageGap {
				return errors.New("the machine stalled")
			}
			f.Equal(two.Outages, one.Outages)
			return nil
		})
	}},
	{"a lease is new at first, and after retiring", func(f *Fixture) {
		f.Equal(f.Beat("node").NewLease, true)
		f.Equal(f.Beat("node").NewLease, false)
		f.Append("room")
		f.visit("node", "room", seated("ann"))
		f.OK(f.Store.SetOnline(f.Ctx, "node", []string{"ann"}, nil))
		ear, before := f.Watch("room"), f.tick()

		f.OK(f.Store.Retire(f.Ctx, "node"))
		ear.Hears(store.Notice{Kind: store.PresenceChanged})
		f.Equal(f.presence("room").Online, []string{})
		f.between(f.presence("room").Since["ann"], before, f.tick())
		f.Equal(f.online(), 0)
		f.Equal(f.Beat("node").NewLease, true)
	}},
	{"each player online counts once", func(f *Fixture) {
		for _, step := range []struct {
			node        string
			add, remove []string
			want        int
		}{
			{"a", []string{"ann", "bo"}, nil, 2},
			{"b", []string{"bo", "cy"}, []string{"ann"}, 3},
			{"a", nil, []string{"bo"}, 3},
			{"b", nil, []string{"bo", "cy"}, 1},
		} {
			for range 2 {
				f.OK(f.Store.SetOnline(f.Ctx, step.node, step.add, step.remove))
				f.Equal(f.online(), step.want)
			}
		}
	}},
}

var presenceRules = []rule{
	{"each node's last report of stalls is kept until the room goes", func(f *Fixture) {
		first, second := []store.Stall{{From: At(1), To: At(2)}}, []store.Stall{{From: At(1), To: At(3)}, {From: At(4), To: At(5)}}
		f.OK(f.Store.ReportStalls(f.Ctx, "too early", "room", first))
		f.Append("room")
		ear := f.Watch("room")
		f.OK(f.Store.ReportStalls(f.Ctx, "a", "room", first))
		ear.Hears(store.Notice{Kind: store.Stalled, ID: "a"})
		f.OK(f.Store.ReportStalls(f.Ctx, "b", "room", first))
		f.OK(f.Store.ReportStalls(f.Ctx, "a", "room", second))
		f.Equal(f.presence("room"), store.Presence{Stalls: map[string][]store.Stall{"a": second, "b": first}})
		f.delete("room", store.GameChanges{})
		f.Equal(f.presence("room"), store.Presence{})
	}},
	{"nobody visits a room that does not exist", func(f *Fixture) {
		f.visit("node", "room", seated("ann"))
		f.Append("room")
		f.Equal(f.presence("room"), store.Presence{})
	}},
	{"a player comes with their first node and goes with their last", func(f *Fixture) {
		f.Append("room")
		var since time.Time
		for _, step := range []struct {
			node     string
			visitors []store.Visitor
			online   []string
			moves    bool // whether Ann's time does
		}{
			{"a", []store.Visitor{watching("bo"), watching("ann")}, []string{"ann", "bo"}, false},
			{"a", []store.Visitor{seated("ann"), watching("bo")}, []string{"ann", "bo"}, true},
			{"b", []store.Visitor{seated("ann"), watching("ann")}, []string{"ann", "bo"}, false},
			{"a", nil, []string{"ann"}, false},
			{"b", []store.Visitor{seated("ann"), watching("cy")}, []string{"ann", "cy"}, false},
			{"b", nil, nil, true},
			{"b", nil, nil, false},
			{"a", []store.Visitor{watching("ann")}, []string{"ann"}, true},
		} {
			before := f.tick()
			f.Beat("a")
			f.Beat("b")
			f.visit(step.node, "room", step.visitors...)
			presence := f.presence("room")
			f.Equal(presence.Online, step.online)
			if step.moves {
				since = presence.Since["ann"]
				f.between(since, before, f.Beat("a").Now)
			}
			f.Equal(presence.Since["ann"], since)
			delete(presence.Since, "ann")
			f.Equal(len(presence.Since), 0)
		}
	}},
}
