package redisstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/store"
)

// upgrades holds, for each format, the steps that lead to it from the one before. Redis cannot run
// them as one, so the format is raised first, which keeps older releases out, and a mark stands until
// the last step is done. Each must bear being cut short, repeated, and run by two nodes at once.
var upgrades = map[int][]func(*Store, context.Context) error{
	2: {(*Store).dropFormat1Leases},
}

var (
	errOlderNodes = errors.New("servers of an older version of Chessroom are using it: stop them all, and then start this one, which upgrades the store")
	errUpgrading  = errors.New("an upgrade of the store has not finished: start a server, which finishes it")
)

// state is what decides whether a store can be used.
type state struct {
	format               int // 0 where there is no store
	upgrading, restoring bool
}

func (s *Store) state(ctx context.Context) (st state, err error) {
	call := command("mget", shared.key(formatKey), shared.key(upgradingKey), shared.key(restoringKey))
	if err := s.doAll(ctx, call); err != nil {
		return st, err
	}
	values := texts(call.Val())
	format, err := unpack(pack(cmp.Or(values[0], "0")), (*fields).number)
	return state{int(format), values[1] != "", values[2] != ""}, err
}

// Format implements [store.Dumps].
func (s *Store) Format(ctx context.Context) (int, error) {
	st, err := s.state(ctx)
	return cmp.Or(st.format, store.FormatVersion), err
}

// checkData marks a new store with its format, upgrades an older one for a server, and refuses one
// that cannot be used.
func (s *Store) checkData(ctx context.Context, mustExist bool) error {
	for {
		st, err := s.state(ctx)
		switch {
		case err != nil:
		case st.format == 0 && mustExist:
			err = store.ErrNoStore
		case st.format == 0:
			err = s.doAll(ctx, command("setnx", shared.key(formatKey), store.FormatVersion))
		case st.format > store.FormatVersion:
			err = store.NewerFormat(st.format)
		case !s.serving && st.upgrading:
			err = errUpgrading
		case !s.serving:
			return nil
		case st.restoring:
			err = errRestoring
		case st.upgrading:
			err = s.finishUpgrade(ctx, st.format)
		case st.format < store.FormatVersion:
			err = s.beginUpgrade(ctx, st.format+1)
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// beginUpgrade refuses while older nodes serve, as they would ignore what the new format adds. One
// that has crashed is told from one that is alive by waiting out its lease.
func (s *Store) beginUpgrade(ctx context.Context, to int) error {
	try := func(silent string) (string, error) {
		call := beginUpgradeScript.call(shared.keys(formatKey, upgradingKey, seenKey, format1LeasesKey),
			to, store.NodeLease.Milliseconds(), silent)
		err := s.doAll(ctx, call)
		beats, _ := call.Val().(string)
		return beats, err
	}
	beats, err := try("")
	if err != nil || beats == "" {
		return err
	}
	s.log.Info("waiting for the leases of older servers to end before upgrading the store")
	select {
	case <-time.After(store.NodeLease):
	case <-ctx.Done():
		return ctx.Err()
	}
	if beats, err = try(beats); err != nil || beats == "" {
		return err
	}
	return errOlderNodes
}

func (s *Store) finishUpgrade(ctx context.Context, to int) error {
	for _, step := range upgrades[to] {
		if err := step(s, ctx); err != nil {
			return fmt.Errorf("upgrading to format %d: %w", to, err)
		}
	}
	if err := s.doAll(ctx, dropTicketScript.call(shared.keys(upgradingKey), to)); err != nil {
		return err
	}
	s.log.Info("upgraded the store", "from", to-1, "to", to)
	return nil
}

// dropFormat1Leases leaves only the key by which lua/begin_upgrade.lua shuts older nodes out.
func (s *Store) dropFormat1Leases(ctx context.Context) error {
	_, err := s.doInEach(ctx, func(p partition) *redis.Cmd { return unlink(p.keys(format1LeasesKey)) })
	return err
}
