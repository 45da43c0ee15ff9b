package rooms

import (
	"context"
	"slices"

	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// crowd is the number of visits past which a change in the count of spectators waits for the next
// sweep. Telling each of n arrivals to all the others would cost n² messages.
const crowd = 16

func (r *liveRoom) broadcast(msg *Message) {
	for _, v := range r.audience() {
		if v.watching {
			v.deliver(msg)
		}
	}
}

// showChange tells the watchers of e, which has just been folded into before.
func (r *liveRoom) showChange(ctx context.Context, before *referee.State, e *referee.Entry) {
	if !e.IsMove() {
		r.showRoom(ctx)
		return
	}
	s, f := r.log.state, r.facts()
	r.broadcast(&Message{Type: MoveMessage, Move: s.MoveNews(r.log.head.Seq, before, f)})
	if !s.MoveTellsAll(before, e, f) {
		r.showRoom(ctx)
	}
}

func (r *liveRoom) showRoom(ctx context.Context) {
	if r.log.state == nil || len(r.audience()) == 0 {
		return
	}
	// The room must go out even without fresh names, or the next move would follow a gap.
	if names, err := r.lookUp(ctx, r.log.state.People()); err == nil {
		r.names = names
	} else {
		r.atNextSweep(readNames)
	}
	f := r.facts()
	r.shown = r.log.state.Attendance(f)
	if slices.ContainsFunc(r.audience(), func(v *Visit) bool { return v.watching }) {
		r.broadcast(&Message{Type: RoomMessage, Room: r.log.state.View(r.log.head.Seq, r.names, f)})
	}
}

// showAttendance tells the watchers who has come or gone, if anyone has.
func (r *liveRoom) showAttendance(ctx context.Context) {
	switch now := r.log.state.Attendance(r.facts()); {
	case now == r.shown:
	case now.Online == r.shown.Online && len(r.audience()) > crowd:
		r.atNextSweep(showRoom)
	default:
		r.showRoom(ctx)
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
