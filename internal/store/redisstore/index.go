package redisstore

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/internal/damage"
)

// An index is a sorted set in each partition, whose members sort as text: a prefix that selects,
// a stamp that orders, and then the field of a hash that holds the record.

// scan reads a stretch of an index as one list over all partitions.
type scan struct {
	index      string
	prefix     string // that of every member wanted
	after      string // what follows the prefix in the member to start after; "" for the first
	descending bool
	keyAt      int // where a member's key begins, counted from the end of the prefix
}

// hit is a member of an index, without the scan's prefix.
type hit struct {
	partition partition
	member    string
	key       string
	record    string // set by fetch; empty if the record has gone since
}

// run is what has been read of one partition, and is yet to be merged.
type run struct {
	members   []string
	after     string
	exhausted bool
}

// take returns the first limit members. It asks each partition for a little over its share, and
// again only when that runs out, so the cost follows limit and not the size of the index.
func (s *Store) take(ctx context.Context, sc scan, limit int) ([]hit, error) {
	var runs [roomPartitions]run
	for p := range runs {
		runs[p].after = sc.after
	}
	var hits []hit
	for share := limit/int(roomPartitions)*3/2 + 4; len(hits) < limit; {
		refilled, err := s.refill(ctx, sc, &runs, share)
		if err != nil {
			return nil, err
		}
		if refilled {
			share = limit - len(hits) // A partition that needs asking twice may hold all the rest.
		}
		p, found := sc.first(&runs)
		if !found {
			break
		}
		member := runs[p].members[0]
		runs[p].members = runs[p].members[1:]
		if len(member) < sc.keyAt {
			return nil, store.ErrDamaged
		}
		hits = append(hits, hit{partition: p, member: member, key: member[sc.keyAt:]})
	}
	return hits, nil
}

// first returns the partition whose next member comes first.
func (sc scan) first(runs *[roomPartitions]run) (best partition, found bool) {
	for p := range roomPartitions {
		if len(runs[p].members) > 0 && (!found || (runs[p].members[0] < runs[best].members[0]) != sc.descending) {
			best, found = p, true
		}
	}
	return best, found
}

// refill reads up to count more members for each run that is empty, and reports whether any was.
func (s *Store) refill(ctx context.Context, sc scan, runs *[roomPartitions]run, count int) (bool, error) {
	var empty []*run
	var cmds []*redis.Cmd
	for p := range roomPartitions {
		if r := &runs[p]; len(r.members) == 0 && !r.exhausted {
			empty, cmds = append(empty, r), append(cmds, sc.read(p, r.after, count))
		}
	}
	if err := s.doAll(ctx, cmds...); err != nil {
		return false, err
	}
	for i, r := range empty {
		for _, member := range texts(cmds[i].Val()) {
			r.after = member[len(sc.prefix):]
			r.members = append(r.members, r.after)
		}
		r.exhausted = len(r.members) < count
	}
	return len(empty) > 0, nil
}

// read returns the command for count members of one partition; for all of them if it is negative.
func (sc scan) read(p partition, after string, count int) *redis.Cmd {
	name, from, to := "zrangebylex", "["+sc.prefix, "("+sc.prefix+"\xff\xff"
	if sc.descending {
		name, from, to = "zrevrangebylex", to, from
	}
	if after != "" {
		from = "(" + sc.prefix + after
	}
	return command(name, p.key(sc.index), from, to, "limit", 0, count)
}

// fetch reads the records of hits from a hash in each one's partition.
func (s *Store) fetch(ctx context.Context, hash string, hits []hit) error {
	var wanted [roomPartitions][]*hit
	for i, h := range hits {
		wanted[h.partition] = append(wanted[h.partition], &hits[i])
	}
	var groups [][]*hit
	var cmds []*redis.Cmd
	for p, group := range wanted {
		if len(group) == 0 {
			continue
		}
		words := []any{"hmget", partition(p).key(hash)}
		for _, h := range group {
			words = append(words, h.key)
		}
		groups, cmds = append(groups, group), append(cmds, command(words...))
	}
	if err := s.doAll(ctx, cmds...); err != nil {
		return err
	}
	for i, group := range groups {
		for j, record := range texts(cmds[i].Val()) {
			group[j].record = record
		}
	}
	return nil
}

// decode returns the values of those hits that still have a record.
func decode[T any](hits []hit, noun string, read func(key, packed string) (T, error), damaged damage.Handler) (values []T, err error) {
	for _, h := range hits {
		if h.record == "" {
			continue
		}
		if value, err := read(h.key, h.record); err == nil {
			values = append(values, value)
		} else if err := damaged(damage.Name(noun, h.key), err); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// distinct drops the repeats of a record that moved in its index while that was being read.
func distinct(hits []hit) (first []hit) {
	seen := make(map[string]bool, len(hits))
	for _, h := range hits {
		if !seen[h.key] {
			first, seen[h.key] = append(first, h), true
		}
	}
	return first
}

// hitsOf pairs keys with their records.
func hitsOf(keys, records []string) []hit {
	hits := make([]hit, len(keys))
	for i, key := range keys {
		hits[i] = hit{key: key, record: records[i]}
	}
	return hits
}

// page returns up to limit members with their records, and whether more follow.
func (s *Store) page(ctx context.Context, sc scan, hash string, limit int) (hits []hit, more bool, err error) {
	if limit <= 0 {
		return nil, false, nil
	}
	if hits, err = s.take(ctx, sc, limit+1); err != nil {
		return nil, false, err
	}
	hits, more = hits[:min(limit, len(hits))], len(hits) > limit
	return hits, more, s.fetch(ctx, hash, hits)
}

// pageSize is how many records a walk over a whole index or hash holds at once.
const pageSize = 256

// walk visits all of a scan, with its records, a page at a time.
func (s *Store) walk(ctx context.Context, sc scan, hash string, visit func([]hit) error) error {
	for {
		hits, more, err := s.page(ctx, sc, hash, pageSize)
		if err != nil {
			return err
		}
		if err := visit(hits); err != nil || !more {
			return err
		}
		sc.after = hits[len(hits)-1].member
	}
}

// eachField visits all of a hash, some fields at a time, and each of them once.
func (s *Store) eachField(ctx context.Context, p partition, hash string, visit func([]hit) error) error {
	seen := map[string]bool{} // HSCAN may repeat itself
	for position := any("0"); ; {
		reply, err := s.do(ctx, command("hscan", p.key(hash), position, "count", pageSize)).Slice()
		if err != nil {
			return err
		}
		var hits []hit
		for pair := range slices.Chunk(texts(reply[1]), 2) {
			if !seen[pair[0]] {
				hits, seen[pair[0]] = append(hits, hit{key: pair[0], record: pair[1]}), true
			}
		}
		if err := visit(hits); err != nil {
			return err
		}
		if position = reply[0]; position == "0" {
			return nil
		}
	}
}
