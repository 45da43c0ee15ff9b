package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/chessroom/chessroom/internal/deadline"
	"github.com/chessroom/chessroom/internal/store"
)

const (
	// maxBatch bounds the commands in one round trip.
	maxBatch = 512
	// patience is how long Redis may take over one round trip.
	patience = 5 * time.Second
)

var errClosed = errors.New("the store is closed")

// request is one caller's command, waiting to share a round trip with those of others.
type request struct {
	ctx context.Context
	cmd *redis.Cmd
	// change stands in for a nil cmd: one that only extends a log, as most do.
	change store.Change
	err    error         // why cmd was not sent, or what became of change
	done   chan struct{} // holds one
}

var spareRequests = sync.Pool{New: func() any { return &request{done: make(chan struct{}, 1)} }}

// do sends cmd with whatever else has queued, and returns the command that holds the answer. A nil
// reply is [store.ErrNotFound].
func (s *Store) do(ctx context.Context, cmd *redis.Cmd) *redis.Cmd {
	r := spareRequests.Get().(*request)
	r.cmd = cmd
	if err := s.await(ctx, r); err != nil {
		return failed(err)
	}
	if errors.Is(cmd.Err(), redis.Nil) {
		return failed(store.ErrNotFound)
	}
	return cmd
}

// extend is do for a change that only extends a log.
func (s *Store) extend(ctx context.Context, change *store.Change) error {
	r := spareRequests.Get().(*request)
	r.change = *change
	return s.await(ctx, r)
}

func (s *Store) await(ctx context.Context, r *request) error {
	r.ctx = ctx
	select {
	case s.queue <- r:
	case <-ctx.Done():
		return ctx.Err()
	case <-s.life.Done():
		return errClosed
	}
	select {
	case <-r.done:
		err := r.err
		*r = request{done: r.done}
		spareRequests.Put(r) // Only now, when the queue has let go of it.
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-s.life.Done():
		return errClosed
	}
}

func failed(err error) *redis.Cmd { return redis.NewCmdResult(nil, err) }

// apply runs a script that gives one of the answers in lua/common.lua.
func (s *Store) apply(ctx context.Context, call *redis.Cmd) error {
	answer, err := s.do(ctx, call).Int()
	if err != nil {
		return err
	}
	return [...]error{nil, store.ErrConflict, store.ErrNotFound, store.ErrGameExists}[answer]
}

// runQueue sends whatever has queued, again and again. It needs no timer: the next batch gathers
// while Redis works on this one, and each batch costs Redis one fsync.
func (s *Store) runQueue() {
	batch, cmds := make([]*request, 0, maxBatch), make([]*redis.Cmd, 0, maxBatch)
	extensions, deadlines := make([]extension, roomPartitions), deadline.NewShared(s.life, patience)
	for {
		select {
		case first := <-s.queue:
			batch = append(batch[:0], first)
		case <-s.life.Done():
			return
		}
		for len(batch) < maxBatch && len(s.queue) > 0 {
			batch = append(batch, <-s.queue)
		}
		cmds = cmds[:0]
		for _, r := range batch {
			switch r.err = r.ctx.Err(); {
			case r.err != nil:
			case r.cmd != nil:
				cmds = append(cmds, r.cmd)
			default:
				e := &extensions[partitionOf(r.change.Room)]
				e.requests = append(e.requests, r)
			}
		}
		for p := range roomPartitions {
			if len(extensions[p].requests) > 0 {
				cmds = append(cmds, extensions[p].call(p, s.channelPrefix))
			}
		}
		s.roundTrip(deadlines.Context(), cmds)
		for p := range extensions {
			extensions[p].answer()
		}
		for _, r := range batch {
			r.done <- struct{}{}
		}
		clear(batch)
		clear(cmds)
	}
}

// doAll sends commands in round trips of their own, and returns the first failure. A nil reply is
// none.
func (s *Store) doAll(ctx context.Context, cmds ...*redis.Cmd) error {
	for batch := range slices.Chunk(cmds, maxBatch) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		s.roundTrip(ctx, batch)
		cancel()
		for _, cmd := range batch {
			if err := cmd.Err(); err != nil && !errors.Is(err, redis.Nil) {
				return err
			}
		}
	}
	return nil
}

// doInEach sends a command to each partition of rooms, and returns them by partition.
func (s *Store) doInEach(ctx context.Context, cmdFor func(partition) *redis.Cmd) ([]*redis.Cmd, error) {
	cmds := make([]*redis.Cmd, roomPartitions)
	for p := range roomPartitions {
		cmds[p] = cmdFor(p)
	}
	return cmds, s.doAll(ctx, cmds...)
}

// roundTrip leaves an answer or an error in each command.
func (s *Store) roundTrip(ctx context.Context, cmds []*redis.Cmd) {
	s.send(ctx, cmds)

	// A server that has restarted or taken over knows no scripts, and in a pipeline go-redis does
	// not see to that.
	var unknown, again []*redis.Cmd
	for _, cmd := range cmds {
		if err := cmd.Err(); err != nil && redis.HasErrorPrefix(err, "NOSCRIPT") {
			unknown, again = append(unknown, cmd), append(again, withSource(cmd))
		}
	}
	s.send(ctx, again)
	for i, cmd := range unknown {
		cmd.SetVal(again[i].Val())
		cmd.SetErr(again[i].Err())
	}
	for _, cmd := range cmds {
		if err := cmd.Err(); err != nil {
			cmd.SetErr(explain(err))
		}
	}
}

func (s *Store) send(ctx context.Context, cmds []*redis.Cmd) {
	if len(cmds) == 0 {
		return
	}
	pipeline := s.client.Pipeline()
	for _, cmd := range cmds {
		_ = pipeline.Process(ctx, cmd) // only queues it
	}
	_, err := pipeline.Exec(ctx)
	if err == nil {
		return
	}
	// A command that was never answered must not pass for one that succeeded.
	for _, cmd := range cmds {
		if cmd.Err() == nil && cmd.Val() == nil {
			cmd.SetErr(fmt.Errorf("no answer from Redis: %s", err.Error()))
		}
	}
}

// texts returns a reply that is a list of strings. A nil among them becomes "".
func texts(reply any) []string {
	items, _ := reply.([]any)
	all := make([]string, len(items))
	for i, item := range items {
		all[i], _ = item.(string)
	}
	return all
}
