package storetest

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/store"
)

// sample returns one of each thing that a dump can hold, in the order of [Fixture.Dump].
func sample(lastBeat time.Time) []store.Record {
	entry := func(seq int64) store.Entry {
		return store.Entry{Head: store.Head{Seq: seq, ID: fmt.Sprint("id", seq)}, Data: fmt.Appendf(nil, `{"text": "<♞ %d>"}`, seq)}
	}
	return []store.Record{
		store.Timeline{LastBeat: lastBeat, Outages: []store.Outage{{From: time.UnixMilli(1000), To: time.UnixMilli(9000)}}},
		store.Doc{Kind: "cup", ID: "spring", Head: store.Head{Seq: 7, ID: "w7"}, Data: []byte("\xff"), Tags: []string{"open", "player:ann"}, At: At(1), Due: At(2)},
		store.Doc{Kind: "settings", ID: "club", Head: store.Head{Seq: 1, ID: "w1"}, Data: []byte("{}")},
		store.RoomRecord{
			Key: "a/b", Entries: []store.Entry{entry(7), entry(8)}, Deadline: time.UnixMilli(20_000),
			Games: []store.Game{running("running", "a/b", 3, "ann", "bo")},
			Since: map[string]time.Time{"ann": At(1), "bo": At(2)},
		},
		store.RoomRecord{
			Key: "waiting", Entries: []store.Entry{entry(1)}, Deadline: time.UnixMilli(9_000_000_000_000),
			Listing: &store.Listing{Shelf: store.Unattended, Since: At(4), Pool: "5+3", Data: []byte("waiting")},
		},
		store.GameRecord{Game: finished("plain", 1, "ann")},
		store.GameRecord{Game: finished("reviewed", 2, "ann", "cy"), Review: []byte("\x00 not JSON \xff")},
		store.PlayerRecord{Player: store.Player{ID: "ann", Name: "Ann", Created: At(0)}, Tokens: []store.Token{
			{Hash: "laptop", Player: "ann"},
			{Hash: "phone", Player: "ann", Made: At(1), Ends: At(2), Limited: true},
		}},
		store.PlayerRecord{Player: store.Player{ID: "bo", Name: "Bo", Created: At(0), Blocked: true}, Tokens: []store.Token{{Hash: "tablet", Player: "bo", Made: At(3)}}},
		store.PlayerRecord{Player: store.Player{ID: "cy", Created: At(0), Erased: true}},
	}
}

// yielding yields records, and then err if there is one.
func yielding(records []store.Record, err error) iter.Seq2[store.Record, error] {
	return func(yield func(store.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

var longAgo = time.UnixMilli(10_000)

// Populate fills an empty store with one of each thing that a dump can hold.
func (f *Fixture) Populate() {
	f.T.Helper()
	f.OK(f.Store.Restore(f.Ctx, yielding(sample(longAgo), nil)))
}

// Dump returns the store's records, sorted within each kind, and checks the order of the kinds.
func (f *Fixture) Dump() []store.Record {
	f.T.Helper()
	return f.collect(func(visit func(store.Record) error) error { return f.Store.Dump(f.Ctx, visit) })
}

// Salvage is like Dump, and also returns what was left out, sorted.
func (f *Fixture) Salvage() (records []store.Record, lost []string) {
	f.T.Helper()
	records = f.collect(func(visit func(store.Record) error) error {
		return f.Store.Salvage(f.Ctx, visit, func(what string) { lost = append(lost, what) })
	})
	return records, sorted(lost)
}

func (f *Fixture) collect(dump func(visit func(store.Record) error) error) (records []store.Record) {
	f.T.Helper()
	f.OK(dump(func(record store.Record) error {
		if n := len(records); n > 0 && sortKey(record)[0] < sortKey(records[n-1])[0] {
			return fmt.Errorf("a %T follows a %T", record, records[n-1])
		}
		records = append(records, record)
		return nil
	}))
	slices.SortFunc(records, func(a, b store.Record) int { return cmp.Compare(sortKey(a), sortKey(b)) })
	return records
}

func sortKey(record store.Record) string {
	switch record := record.(type) {
	case store.Doc:
		return "0" + record.Kind + "/" + record.ID
	case store.RoomRecord:
		return "1" + record.Key
	case store.GameRecord:
		return "2" + record.ID
	case store.PlayerRecord:
		return "3" + record.ID
	}
	return "0"
}

// IsEmpty checks that the store holds nothing.
func (f *Fixture) IsEmpty() {
	f.T.Helper()
	f.Equal(f.Dump(), []store.Record{store.Timeline{}})
	f.Equal(f.listings(10), []store.Listing{})
	f.Equal(f.docIDs(store.DocQuery{Kind: "cup"}), []string{})
}

var dumpRules = []rule{
	{"what is restored is served, and dumped as it was", func(f *Fixture) {
		f.IsEmpty()
		f.Populate()
		f.Equal(f.Dump(), sample(longAgo))
		f.Equal(value(f.TokenOwner("phone"))(f), "ann")
		f.Equal(len(value(f.Store.CurrentGames(f.Ctx, "bo"))(f)), 1)
		f.Equal(len(f.endedGames("ann", 10)), 2)
		f.OK(f.Store.PutReview(f.Ctx, "plain", []byte("review")))
		f.Equal(f.claim(At(0), 10), []string{"a/b"})
		f.Equal(f.docIDs(store.DocQuery{Kind: "cup", Tag: "open"}), []string{"spring"})
		f.Equal(f.claimDocs(At(2), 10), []string{"spring"})
		f.visit("node", "waiting", seated("ann"))
		f.Equal(f.pool("5+3", 10), []string{"waiting"})
		f.heads["a/b"] = store.Head{Seq: 8, ID: "id8"}
		f.Append("a/b", putting(finished("running", 9, "ann", "bo")))
		f.Equal(value(f.Store.CurrentGames(f.Ctx, "bo"))(f), []store.Game{})
		f.Fails(f.Store.Dump(f.Ctx, func(store.Record) error { return errStop }), errStop)
	}},
	{"in a dump, those present went at the last heartbeat", func(f *Fixture) {
		f.Append("room", listed(store.Open, At(0), ""))
		f.Beat("node")
		f.visit("node", "room", seated("ann"), seated("bo"), watching("cy"))
		f.visit("node", "room", seated("ann"), watching("cy"))
		time.Sleep(2 * time.Millisecond)
		beat := f.Beat("node")
		records := f.Dump()
		f.Equal(records[0].(store.Timeline).LastBeat, beat.Now)
		room := records[1].(store.RoomRecord)
		f.Equal(room.Since, map[string]time.Time{"ann": beat.Now, "bo": f.presence("room").Since["bo"]})
		f.Equal(room.Listing.Shelf, store.Unattended)
	}},
	{"the time since a dump is an outage", func(f *Fixture) {
		f.Populate()
		beat := f.Beat("node")
		f.Equal(beat.Outages[1:], []store.Outage{{From: longAgo, To: beat.Now}})
	}},
	{"a node that serves during a restore learns of the outage before a deadline is due", func(f *Fixture) {
		before := f.Beat("node").Now
		f.Populate()
		early := f.claim(before, 10)
		beat := f.Beat("node")
		f.Equal(beat.Outages[1].From, longAgo)
		f.between(beat.Outages[1].To, before, beat.Now)
		if beat.Now.Sub(before) <= store.OutageGap { // or it did not count as serving
			f.Equal(early, []string{})
		}
	}},
	{"a fleeting heartbeat learns of a restore's outage", func(f *Fixture) {
		f.Beat("node")
		value(f.Store.Heartbeat(f.Ctx, "node", store.Fleeting))(f)
		f.Populate()
		f.Equal(value(f.Store.Heartbeat(f.Ctx, "node", store.Fleeting))(f).Outages[1].From, longAgo)
	}},
	{"only the latest outages are kept", func(f *Fixture) {
		timeline := store.Timeline{LastBeat: longAgo}
		for i := range int64(store.MaxOutages) {
			timeline.Outages = append(timeline.Outages, store.Outage{From: time.UnixMilli(i), To: time.UnixMilli(i + 1)})
		}
		f.OK(f.Store.Restore(f.Ctx, yielding([]store.Record{timeline}, nil)))
		beat := f.Beat("node")
		f.Equal(beat.Outages, append(timeline.Outages[1:], store.Outage{From: longAgo, To: beat.Now}))
	}},
	{"a restore that fails leaves the store empty", func(f *Fixture) {
		records := sample(longAgo)
		for i := range 300 {
			records = append(records, store.PlayerRecord{Player: store.Player{ID: fmt.Sprint(i)}})
		}
		f.Fails(f.Store.Restore(f.Ctx, yielding(records, errStop)), errStop)
		f.IsEmpty()
		f.Fails(errorOf(f.TokenOwner("phone")), store.ErrNotFound)
		f.Equal(f.presence("a/b"), store.Presence{})
		f.Populate()
		f.Equal(f.Dump(), sample(longAgo))
	}},
	{"a store with a player is not restored into", refusesRestore(func(f *Fixture) { f.AddPlayer("dee", "Dee") })},
	{"a store with a document is not restored into", refusesRestore(func(f *Fixture) { f.PutDoc("cup", "autumn") })},
	{"a salvage of a sound store is its dump", func(f *Fixture) {
		f.Populate()
		records, lost := f.Salvage()
		f.Equal(records, sample(longAgo))
		f.Equal(lost, []string{})
	}},
	{"a store with a room is not restored into", refusesRestore(func(f *Fixture) { f.Append("room") })},
	{"a store with a game is not restored into", refusesRestore(func(f *Fixture) {
		f.Append("room", putting(finished("game", 0)))
		f.delete("room", store.GameChanges{})
	})},
	{"a dump is consistent per room while games end and begin", func(f *Fixture) {
		const rooms = 70
		round := 0
		rematchAll := func() {
			for i := range rooms {
				room, player := fmt.Sprint(i), fmt.Sprint("player ", round)
				games := []store.Game{running(fmt.Sprint(room, "/", round), room, round, player)}
				if round > 0 {
					games = append(games, finished(fmt.Sprint(room, "/", round-1), round, fmt.Sprint("player ", round-1)))
				}
				f.Append(room, checkpoint, putting(games...))
			}
			f.AddPlayer(fmt.Sprint("player ", round), "Sam")
			round++
		}
		rematchAll()
		var records []store.Record
		f.OK(f.Open(false).Dump(f.Ctx, func(record store.Record) error {
			if records = append(records, record); len(records)%30 == 2 && round < 5 {
				rematchAll()
			}
			return nil
		}))
		f.checkRematches(records, rooms)
	}},
}

func refusesRestore(use func(*Fixture)) func(*Fixture) {
	return func(f *Fixture) {
		use(f)
		before := f.Dump()
		f.Fails(f.Store.Restore(f.Ctx, yielding(sample(longAgo), nil)), store.ErrNotEmpty)
		f.Equal(f.Dump(), before)
	}
}

// checkRematches checks a dump of rooms in which entry n ends game n-2 and begins game n-1.
func (f *Fixture) checkRematches(records []store.Record, rooms int) {
	f.T.Helper()
	held := map[string]int{}
	for _, record := range records {
		held[sortKey(record)]++
	}
	for _, record := range records[1 : 1+rooms] {
		room := record.(store.RoomRecord)
		round := int(room.Entries[0].Seq) - 1
		current := running(fmt.Sprint(room.Key, "/", round), room.Key, round, fmt.Sprint("player ", round))
		f.Equal(room.Games, []store.Game{current})
		f.Equal(held["2"+current.ID], 0)
		f.Equal(held["3"+current.Players[0]], 1)
		for earlier := range round {
			f.Equal(held[fmt.Sprint("2", room.Key, "/", earlier)], 1)
		}
	}
}
