package rooms

import (
	"context"
	"maps"
	"slices"

	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// crowd is the number of visitors past which spectators who come and go are listed and shown once
// a sweep. Listing or telling all n of them for each of n arrivals would cost n².
const crowd = 16

func (r *liveRoom) isCrowded() bool { return len(r.audience()) > crowd || r.online.Load() > crowd }

func (r *liveRoom) broadcast(msg *Message) {
	for _, v := range r.audience() {
		if v.watching.Load() {
			v.send(msg)
		}
	}
}

// showChange tells the watchers of e, which has just been folded into before.
func (r *liveRoom) showChange(ctx context.Context, before *referee.State, e *referee.Entry) {
	if !e.IsMove() {
		r.showRoom(ctx)
		return
	}
	f := r.facts()
	r.showMove(before, f)
	if !r.log.state.MoveTellsAll(before, e, f) {
		r.showRoom(ctx)
	}
}

func (r *liveRoom) showRoom(ctx context.Context) { r.sendRoom(ctx, false) }

// showCount is showRoom when only the number of spectators has changed.
func (r *liveRoom) showCount(ctx context.Context) { r.sendRoom(ctx, true) }

func (r *liveRoom) sendRoom(ctx context.Context, onlyCountIsNew bool) {
	if r.log.state == nil || len(r.audience()) == 0 {
		return
	}
	// The room must go out even without fresh names, or the next move would follow a gap.
	if names, err := r.lookUp(ctx, r.log.state.People()); err == nil {
		onlyCountIsNew = onlyCountIsNew && maps.Equal(names, r.names)
		r.names = names
	} else {
		r.atNextSweep(readNames)
	}
	f := r.facts()
	r.shown, r.countIsOld = r.log.state.Attendance(f), false
	if slices.ContainsFunc(r.audience(), func(v *Visit) bool { return v.watching.Load() }) {
		room := r.log.state.View(r.log.head.Seq, r.names, f)
		r.broadcast(&Message{Type: RoomMessage, Room: room, onlyCountIsNew: onlyCountIsNew})
	}
}

// showAttendance tells the watchers who has come or gone, if anyone has.
func (r *liveRoom) showAttendance(ctx context.Context) {
	now := r.log.state.Attendance(r.facts())
	countIsNew := now.Spectators != r.shown.Spectators
	now.Spectators = r.shown.Spectators
	switch {
	case now != r.shown:
		r.showRoom(ctx)
	case countIsNew && r.isCrowded():
		r.countIsOld = true
		r.atNextSweep(showCount)
	case countIsNew:
		r.showCount(ctx)
	}
}

// view is the room as it is now, or ErrRoomNotFound.
func (r *liveRoom) view(ctx context.Context) (*Room, error) {
	if r.log.state == nil {
		return nil, ErrRoomNotFound
	}
	names, err := r.lookUp(ctx, r.log.state.People())
	if err != nil {
		return nil, err
	}
	return r.log.state.View(r.log.head.Seq, names, r.facts()), nil
}

// lookUp returns people's names, and notes that the room must be shown again if they change.
func (r *liveRoom) lookUp(ctx context.Context, ids []string) (referee.Names, error) {
	r.mu.Lock()
	for _, id := range ids {
		r.mentioned[id] = struct{}{}
	}
	r.mu.Unlock()
	return namesOf(ctx, r.service.backend, ids)
}

func (r *liveRoom) mentions(player string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, mentioned := r.mentioned[player]
	return mentioned
}
