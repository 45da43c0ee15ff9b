package rooms

import (
	"context"
	"errors"
	"maps"

	"github.com/chessroom/chessroom/internal/store"
)

// A chore is background work that keeps a room's copy and the store in step. Chores are a set, so
// asking twice costs nothing, and one that fails is tried again at each sweep.
type chore uint32

const (
	readLog chore = 1 << iota
	listVisitors
	readPresence
	readChat
	readNames
	showCount
	showClocks
	renewLease
)

// maxInbox bounds the entries that wait for a room. Past it, reading the store is cheaper.
const maxInbox = 64

// hear takes a notice from the store. It does not block.
func (r *liveRoom) hear(notice store.Notice) {
	switch notice.Kind {
	case store.Appended:
		r.enqueue(notice)
	case store.Chatted:
		r.nudge(readChat)
	case store.PresenceChanged:
		r.nudge(readPresence)
	case store.Stalled:
		if notice.ID != r.service.node.ID() {
			r.nudge(readPresence)
		}
	case store.Deleted:
		r.nudge(readLog)
	default:
		r.nudge(readLog | listVisitors | readChat) // A store that was cut off may have lost them.
	}
}

func (r *liveRoom) expectNoticeOf(entryID string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ownEntry = entryID
}

func (r *liveRoom) enqueue(notice store.Notice) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case notice.Entry.ID == r.ownEntry:
		return
	case len(r.inbox) < maxInbox:
		r.inbox = append(r.inbox, notice)
	default:
		r.chores |= readLog
	}
	r.startWork()
}

// nudge has chores done soon. It does not block, and is safe from any goroutine.
func (r *liveRoom) nudge(chores chore) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.chores |= chores
	r.startWork()
}

// atNextSweep has chores done within about a second.
func (r *liveRoom) atNextSweep(chores chore) { r.routine.Or(uint32(chores)) }

// startWork starts the room's worker if there is work and no worker. r.mu is held.
func (r *liveRoom) startWork() {
	if r.working || r.chores == 0 && len(r.inbox) == 0 {
		return
	}
	if !r.holdsUntilIdle && !r.service.holdAgain(r) {
		return
	}
	r.holdsUntilIdle, r.working = true, true
	r.service.node.Go(r.work)
}

func (r *liveRoom) work() {
	for {
		r.mu.Lock()
		chores, inbox := r.chores, r.inbox
		r.chores, r.inbox = 0, nil
		done := chores == 0 && len(inbox) == 0
		r.working, r.holdsUntilIdle = !done, !done
		r.mu.Unlock()
		if done {
			r.service.release(r)
			return
		}

		err := r.exclusively(r.service.node.Context(), func(ctx context.Context) error { return r.do(ctx, chores, inbox) })
		if err == nil || errors.Is(err, ErrDamaged) {
			continue
		}
		// Only an outage passes; trying anything else again would keep the room in memory for ever.
		if !errors.Is(err, ErrUnavailable) {
			r.service.cfg.Log.Error("a room could not be brought up to date", "error", err)
			continue
		}
		if len(inbox) > 0 {
			chores |= readLog
		}
		r.mu.Lock()
		r.chores |= chores
		r.working = false
		r.mu.Unlock()
		return
	}
}

func (r *liveRoom) do(ctx context.Context, chores chore, inbox []store.Notice) error {
	for _, notice := range inbox {
		if err := r.take(ctx, notice); err != nil {
			return err
		}
	}
	for _, step := range [...]struct {
		when chore
		do   func(context.Context) error
	}{
		{readLog | renewLease, r.catchUp},
		{listVisitors, r.listVisitors},
		{listVisitors | readPresence | renewLease, r.readPresence},
		{readChat | readNames, r.readChat},
		{readNames, r.showNewNames},
		{renewLease, r.renewLease},
	} {
		if chores&step.when != 0 {
			if err := step.do(ctx); err != nil {
				return err
			}
		}
	}
	switch s := r.log.state; {
	case s == nil:
	case chores&showClocks != 0 && s.ShowsCountdown(r.facts()):
		r.showRoom(ctx)
	case chores&showCount != 0 && r.countIsOld:
		r.showCount(ctx)
	}
	return nil
}

// take folds in the entry of an Appended notice.
func (r *liveRoom) take(ctx context.Context, notice store.Notice) error {
	switch {
	case notice.Entry.Head == r.log.head:
		return nil
	case notice.After == r.log.head && r.log.state != nil:
		return r.advance(ctx, notice.Entry)
	default:
		return r.catchUp(ctx)
	}
}

func (r *liveRoom) showNewNames(ctx context.Context) error {
	if r.log.state == nil {
		return nil
	}
	names, err := r.lookUp(ctx, r.log.state.People())
	if err == nil && !maps.Equal(names, r.names) {
		r.showRoom(ctx)
	}
	return err
}
