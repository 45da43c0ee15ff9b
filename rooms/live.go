package rooms

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// liveRoom is one node's copy of a room, with the visits made through that node. It has no
// goroutine of its own: whoever has something to do there takes the turn.
type liveRoom struct {
	service   *Service
	holds     int    // guarded by service.mu
	timerName string // for [node.Node.TimeRuns]

	door   lock // see turns.go
	lanes  [2]lock
	latest atomic.Pointer[referee.State] // for those who do not have the turn
	online atomic.Int64                  // likewise: how many are in the room, over all nodes
	waits  waits

	// turn is held across calls to the store, so watchers hear of changes in the order in which
	// they were stored.
	turn       lock
	log        roomLog
	presence   store.Presence
	shown      referee.Attendance // what watchers were last told
	names      referee.Names      // likewise
	countIsOld bool               // some watchers have a count of spectators that has changed
	chat       []chatLine
	thought    *thought

	vouchedUntil time.Time // see countdown.go

	visits visits

	// mu guards the rest. It is never held while waiting.
	mu             sync.Mutex
	mentioned      map[string]struct{}
	stopNotices    func()
	ownEntry       string // the id of this node's latest append, whose notice is no news
	inbox          []store.Notice
	chores         chore
	holdsUntilIdle bool // keeps the room in memory until the chores and the inbox are done
	working        bool
	computerGame   bool
	released       bool // has left the node's memory, though a command may still be under way

	routine atomic.Uint32 // chores for the next sweep
	age     atomic.Uint32 // sweeps since the log last moved or was read
}

func newLiveRoom(s *Service, key string) *liveRoom {
	return &liveRoom{
		service: s, timerName: "room:" + key,
		door: newLock(), lanes: [2]lock{newLock(), newLock()}, turn: newLock(),
		log:       roomLog{store: s.backend.Store, key: key},
		mentioned: map[string]struct{}{},
	}
}

var fairDice = referee.Dice{GameID: uuid.NewString, RoomName: names.NewRoom, IntN: rand.IntN, Seed: rand.Uint64}

// facts is small enough to be inlined, which keeps them off the heap.
func (r *liveRoom) facts() *referee.Facts { return new(r.gatherFacts()) }

func (r *liveRoom) gatherFacts() referee.Facts {
	now, outages := r.service.node.Time()
	return referee.Facts{
		Now: referee.InstantOf(now), Outages: outages, Stalls: r.waits.stalls(referee.InstantOf(now), false),
		Presence: referee.Presence(r.presence), Grace: r.service.cfg.Grace, Dice: fairDice, Unlimited: r.service.cfg.Unlimited,
	}
}

// factsToJudgeBy is facts for a decision that could cost someone time or a game. They come as a
// value, which keeps them off the heap.
func (r *liveRoom) factsToJudgeBy(ctx context.Context) (referee.Facts, error) {
	if err := r.service.node.Confirm(ctx); err != nil {
		return referee.Facts{}, unavailable(err)
	}
	return r.gatherFacts(), nil
}

// reconsider follows any change of state or presence.
func (r *liveRoom) reconsider() {
	r.latest.Store(r.log.state)
	r.vouchForCountdown()
	r.reconsiderSearch()
}

// refresh brings the log and the presence up to date.
func (r *liveRoom) refresh(ctx context.Context) error {
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	return r.readPresence(ctx)
}

// catchUp reads what other nodes have stored, and tells the watchers.
func (r *liveRoom) catchUp(ctx context.Context) error {
	r.age.Store(0)
	entries, err := r.log.unread(ctx)
	if errors.Is(err, errRewound) {
		return r.reload(ctx)
	}
	if err != nil {
		return err
	}
	for _, stored := range entries {
		if err := r.advance(ctx, stored); err != nil {
			return err
		}
	}
	return nil
}

func (r *liveRoom) advance(ctx context.Context, stored store.Entry) error {
	before := r.log.state
	e, err := r.log.advance(stored)
	if err == nil {
		r.changed(ctx, before, e)
	}
	return err
}

func (r *liveRoom) reload(ctx context.Context) error {
	if err := r.log.load(ctx); err != nil {
		return err
	}
	r.reconsider()
	if r.log.state == nil {
		r.closed()
	} else if len(r.audience()) > 0 {
		r.showRoom(ctx)
		r.nudge(listVisitors | readChat) // It may be another room under the same name.
	}
	return nil
}

// commit stores events, and only then tells the watchers. It returns store.ErrConflict if another
// node has changed the room.
func (r *liveRoom) commit(ctx context.Context, receipt referee.Receipt, events []referee.Event, f *referee.Facts) error {
	before, id, e := r.log.state, newEntryID(), &referee.Entry{At: f.Now, Receipt: receipt, Events: events}
	r.expectNoticeOf(id)
	if err := r.log.append(ctx, id, e, f); err != nil {
		if errors.Is(err, ErrUnavailable) { // It may have been stored all the same.
			r.expectNoticeOf("")
			r.nudge(readLog)
		}
		return err
	}
	if e.IsMove() {
		r.service.moves.Add(1)
	}
	r.changed(ctx, before, e)
	r.announceEnd()
	r.startThinking()
	return nil
}

// changed follows every entry that is folded in, whichever node stored it.
func (r *liveRoom) changed(ctx context.Context, before *referee.State, e *referee.Entry) {
	r.age.Store(0)
	r.reconsider()
	if len(r.audience()) == 0 {
		return
	}
	r.showChange(ctx, before, e)
	if before == nil || !before.HasSameSeats(r.log.state) {
		r.nudge(listVisitors)
	}
}

// remove closes the room. It returns store.ErrConflict if another node has changed it.
func (r *liveRoom) remove(ctx context.Context, f *referee.Facts) error {
	if err := r.log.remove(ctx, f.Now); err != nil {
		return err
	}
	r.reconsider()
	r.closed()
	return nil
}

// closed ends the visits to a room that is gone.
func (r *liveRoom) closed() {
	r.broadcast(&Message{Type: ClosedMessage})
	for _, v := range r.visits.dismiss() {
		v.watching.Store(false)
	}
	r.presence, r.chat = store.Presence{}, nil
}

// wake does whatever the room's deadline was set for. The log and the presence are fresh.
func (r *liveRoom) wake(ctx context.Context) error {
	s := r.log.state
	if s == nil {
		return nil
	}
	f, err := r.factsToJudgeBy(ctx)
	if err != nil {
		return err
	}
	if events := s.Overdue(&f); events != nil {
		err := r.commit(ctx, referee.NoReceipt, events, &f)
		if errors.Is(err, ErrUnavailable) {
			r.noteFailure(f.Now) // It bears out the node that could not store the player's move.
		}
		return err
	}
	if s.IsExpired(&f) {
		return r.remove(ctx, &f)
	}
	r.startThinking()
	r.resumeTransfer()
	return r.log.reschedule(ctx, &f)
}
