package redisstore

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

// A node holds a lease in each partition, so that a script can check the lease in the same step as
// it clears the node's visitors away, and so that a heartbeat proves every master writable.

// departure is a node whose lease in a partition has ended, and whose visitors are still there.
type departure struct {
	partition partition
	node      string
	lastSeen  string
}

// Heartbeat implements [store.Nodes].
func (s *Store) Heartbeat(ctx context.Context, node string, durability store.Durability) (store.Beat, error) {
	beat, err := s.beat(ctx, node, durability)
	if !errors.Is(err, store.ErrFull) {
		return beat, err
	}
	timeline, now, readErr := s.timeline(ctx)
	return store.Beat{Now: now, Outages: timeline.Outages}, cmp.Or(readErr, err)
}

func (s *Store) beat(ctx context.Context, node string, durability store.Durability) (store.Beat, error) {
	leases, departures, err := s.changeLeases(ctx, renewLeaseScript, node, store.NodeLease.Milliseconds(), rand.Text(), bool(durability))
	if err != nil {
		return store.Beat{}, err
	}
	beat, err := s.pulse(ctx, durability)
	if err == nil && len(departures) > 0 {
		if err = s.clearAway(ctx, departures); err == nil {
			beat, err = s.pulse(ctx, store.Lasting) // again, so that Now is not stale
		}
	}
	if err != nil {
		return store.Beat{}, err
	}
	// By their names, leases are known to be new even if the heartbeat that made them failed.
	known, _ := s.leases.Swap(node, leases)
	beat.NewLease = known != leases
	return beat, nil
}

// Retire implements [store.Nodes].
func (s *Store) Retire(ctx context.Context, node string) error {
	s.leases.Delete(node)
	_, departures, err := s.changeLeases(ctx, endLeaseScript, node)
	if err != nil {
		return err
	}
	return s.clearAway(ctx, departures)
}

// changeLeases runs a lease script in every partition. It returns the names of the node's leases
// as one string.
func (s *Store) changeLeases(ctx context.Context, script script, args ...any) (string, []departure, error) {
	var calls []*redis.Cmd
	for p := range shared + 1 {
		calls = append(calls, script.call(p.keys(seenKey, leasesKey), args...))
	}
	if err := s.doAll(ctx, calls...); err != nil {
		return "", nil, err
	}
	var leases strings.Builder
	var departures []departure
	for p, call := range calls {
		answer := texts(call.Val())
		leases.WriteString(answer[0])
		for pair := range slices.Chunk(answer[1:], 2) {
			departures = append(departures, departure{partition(p), pair[0], pair[1]})
		}
	}
	return leases.String(), departures, nil
}

// clearAway empties the rooms of nodes that have gone. If it is cut short, the next heartbeat of
// any node takes the work up.
func (s *Store) clearAway(ctx context.Context, departures []departure) error {
	var lookups, emptyings, forgettings []*redis.Cmd
	for _, d := range departures {
		lookups = append(lookups, scan{index: visitedKey, prefix: pack(d.node)}.read(d.partition, "", -1))
	}
	if err := s.doAll(ctx, lookups...); err != nil {
		return err
	}
	for i, d := range departures {
		for _, member := range texts(lookups[i].Val()) {
			room := strings.TrimPrefix(member, pack(d.node))
			emptyings = append(emptyings, s.roomCall(setVisitorsScript, room, d.node, "", d.lastSeen))
		}
		forgettings = append(forgettings, forgetNodeScript.call(d.partition.onlineKeys(d.node), d.node, d.lastSeen))
	}
	if err := s.doAll(ctx, emptyings...); err != nil {
		return err
	}
	return s.doAll(ctx, forgettings...)
}

// pulse records that a node is serving, after the outage that this ends, if any.
func (s *Store) pulse(ctx context.Context, durability store.Durability) (beat store.Beat, err error) {
	call := pulseScript.call(timelineKeys(), store.OutageGap.Milliseconds(), store.MaxOutages, store.FormatVersion, bool(durability))
	if err := s.doAll(ctx, call); err != nil {
		return beat, err
	}
	answer := texts(call.Val())
	if beat.Now, err = parseMillis(answer[0]); err != nil {
		return beat, err
	}
	beat.Outages, err = unpackAll(answer[1:], readOutage)
	return beat, err
}

func readOutage(f *fields) store.Outage { return store.Outage{From: f.millis(), To: f.millis()} }

// SetVisitors implements [store.Nodes].
func (s *Store) SetVisitors(ctx context.Context, node, room string, visitors []store.Visitor) error {
	marked := make([]string, len(visitors))
	for i, visitor := range visitors {
		marked[i] = flag(visitor.Seated) + visitor.ID
	}
	return s.apply(ctx, s.roomCall(setVisitorsScript, room, node, pack(marked...)))
}

// ReportStalls implements [store.Nodes].
func (s *Store) ReportStalls(ctx context.Context, node, room string, stalls []store.Stall) error {
	var times []string
	for _, stall := range stalls {
		times = append(times, millis(stall.From), millis(stall.To))
	}
	keys := partitionOf(room).keys(deadlinesKey, presenceKey+room)
	return s.apply(ctx, reportStallsScript.call(keys, room, s.roomChannel(room), node, pack(times...)))
}

func readStalls(f *fields) (stalls []store.Stall) {
	for f.more() {
		stalls = append(stalls, store.Stall(readOutage(f)))
	}
	return stalls
}

// Presence implements [store.Nodes].
func (s *Store) Presence(ctx context.Context, room string) (store.Presence, error) {
	hash, err := s.do(ctx, command("hgetall", partitionOf(room).key(presenceKey+room))).StringSlice()
	if err != nil {
		return store.Presence{}, err
	}
	return parsePresence(hash)
}

// parsePresence reads a room's presence hash, in which "n"+node holds that node's visitors,
// "w"+node its stalls, and "s"+player their time.
func parsePresence(hash []string) (presence store.Presence, err error) {
	presence.Since = map[string]time.Time{}
	presence.Stalls = map[string][]store.Stall{}
	for pair := range slices.Chunk(hash, 2) {
		if player, isSince := strings.CutPrefix(pair[0], "s"); isSince {
			presence.Since[player], err = parseMillis(pair[1])
		} else if node, isStalls := strings.CutPrefix(pair[0], "w"); isStalls {
			presence.Stalls[node], err = unpack(pair[1], readStalls)
		} else {
			var visitors []string
			visitors, err = unpack(pair[1], (*fields).remaining)
			for _, marked := range visitors {
				presence.Online = append(presence.Online, marked[min(1, len(marked)):])
			}
		}
		if err != nil {
			return store.Presence{}, err
		}
	}
	slices.Sort(presence.Online)
	presence.Online = slices.Compact(presence.Online)
	return presence, nil
}

// SetOnline implements [store.Nodes].
func (s *Store) SetOnline(ctx context.Context, node string, add, remove []string) error {
	return s.apply(ctx, setOnlineScript.call(shared.onlineKeys(node), node, pack(add...), pack(remove...)))
}

// CountOnline implements [store.Nodes].
func (s *Store) CountOnline(ctx context.Context) (int, error) {
	return s.do(ctx, command("hlen", shared.key(onlineKey))).Int()
}
