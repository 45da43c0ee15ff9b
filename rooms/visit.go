package rooms

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/store"
)

// Visit is someone's stay in a room. While it lasts they count as online there.
type Visit struct {
	room     *liveRoom
	player   string // empty if anonymous
	visitor  string // the player, or else an id for this visit alone
	deliver  func(*Message)
	borrows  bool        // see [backstage.Relay]
	stage    stage       // guarded by room.visits.mu
	watching atomic.Bool // has been shown the room, which is not gone
	left     atomic.Bool
	end      sync.Once
}

// Watch begins a visit to the named room by a player, or by nobody in particular if player is
// empty. Before it returns, deliver is given the room and up to 100 lines of chat; from then on,
// every change in order. deliver must not block, and may still be called just after Close.
func (s *Service) Watch(ctx context.Context, name, player string, deliver func(*Message)) (*Visit, error) {
	return s.visit(ctx, name, &Visit{player: player, deliver: deliver})
}

func (s *Service) visit(ctx context.Context, name string, v *Visit) (*Visit, error) {
	v.room, v.visitor = s.hold(names.Key(name)), v.player
	if v.player == "" {
		v.visitor = uuid.NewString()
	}
	s.census.arrive(v.player)
	v.room.visits.knock(v)
	// Whatever became of its own turn, it may have been let in with another.
	if err := v.room.asVisitor(ctx, v.player, v.begin); err != nil && !v.watching.Load() {
		v.Close()
		return nil, err
	}
	return v, nil
}

// begin lets v in, and with it others who wait: they share one read of the store and one message.
func (v *Visit) begin(ctx context.Context) error {
	if v.watching.Load() {
		return nil
	}
	r := v.room
	group := r.visits.next(v) // Before the read, so that nobody is shown less than was stored when they came.
	if group == nil {
		return ErrRoomNotFound
	}
	if err := r.subscribe(ctx); err != nil {
		return err
	}
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	if r.log.state == nil {
		return ErrRoomNotFound
	}
	alone := len(r.audience()) == 0
	if alone {
		if err := r.readChat(ctx); err != nil {
			return err
		}
	}

	r.visits.admit(group)
	if !alone && r.isCrowded() && !slices.ContainsFunc(group, (*Visit).attends) {
		r.atNextSweep(listVisitors | showCount)
	} else {
		if err := r.listVisitors(ctx); err != nil {
			r.atNextSweep(listVisitors) // A store that cannot be written can still be watched.
		}
		if err := r.readPresence(ctx); err != nil {
			return err
		}
	}
	return r.welcome(ctx, group)
}

func (r *liveRoom) welcome(ctx context.Context, group []*Visit) error {
	room, err := r.view(ctx)
	if err != nil {
		return err
	}
	msg := &Message{Type: RoomMessage, Room: room}
	for _, v := range group {
		v.send(msg)
		v.watching.Store(true)
	}
	r.tell(group, r.chat, true)
	r.startThinking()
	return nil
}

func (v *Visit) send(msg *Message) {
	if !v.left.Load() {
		v.deliver(msg)
	}
}

// attends reports whether anything turns on the visitor's presence, which then cannot wait.
func (v *Visit) attends() bool {
	s := v.room.latest.Load()
	return s != nil && s.Attends(v.player)
}

// Close ends the visit; a seat stays its player's. It does not block, and may be called again.
func (v *Visit) Close() {
	v.end.Do(func() {
		switch r := v.room; {
		case !r.visits.leave(v):
		case r.isCrowded() && !v.attends() && len(r.audience()) > 0: // Someone keeps the room in memory.
			r.atNextSweep(listVisitors | showCount)
		default:
			r.nudge(listVisitors)
		}
		s := v.room.service
		s.census.depart(v.player)
		s.node.Go(func() { s.release(v.room) }) // The last release talks to the store.
	})
}

// Room returns the named room as it is now.
func (s *Service) Room(ctx context.Context, name string) (*Room, error) {
	return s.roomByKey(ctx, names.Key(name))
}

func (s *Service) roomByKey(ctx context.Context, key string) (room *Room, err error) {
	r := s.hold(key)
	defer s.release(r)
	err = r.byTheDoor(ctx, func(ctx context.Context) error {
		read := r.refresh
		if r.isCrowded() && len(r.audience()) > 0 {
			read = r.catchUp // Notices keep the long list of who is there up to date.
		}
		if err := read(ctx); err != nil {
			return err
		}
		room, err = r.view(ctx)
		return err
	})
	return room, err
}

// subscribe asks the store for the room's notices, for as long as the room is in memory.
func (r *liveRoom) subscribe(ctx context.Context) error {
	r.mu.Lock()
	subscribed := r.stopNotices != nil
	r.mu.Unlock()
	if subscribed {
		return nil
	}
	stop, err := r.log.store.WatchRoom(ctx, r.log.key, r.hear)
	if err != nil {
		return unavailable(err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopNotices = stop
	return nil
}

func (r *liveRoom) unsubscribe() {
	r.mu.Lock()
	stop := r.stopNotices
	r.stopNotices = nil
	r.mu.Unlock()
	if stop != nil {
		stop()
	}
}

// listVisitors tells the store who is in the room through this node.
func (r *liveRoom) listVisitors(ctx context.Context) error {
	if r.log.state == nil {
		return nil
	}
	var visitors []store.Visitor
	listed := map[string]bool{}
	for _, v := range r.audience() {
		if !listed[v.visitor] && !v.left.Load() {
			listed[v.visitor] = true
			visitors = append(visitors, store.Visitor{ID: v.visitor, Seated: r.log.state.Attends(v.player)})
		}
	}
	began := r.now()
	err := r.log.store.SetVisitors(ctx, r.service.node.ID(), r.log.key, visitors)
	if err != nil && slices.ContainsFunc(visitors, r.isTakenForAway) {
		r.noteFailure(began) // or their grace would run while they are here
	}
	r.announceUnread(slices.DeleteFunc(r.log.state.DailyPlayers(), func(player string) bool {
		return listed[player] == slices.Contains(r.presence.Online, player) // neither came nor went
	})...)
	return unavailable(err)
}

func (r *liveRoom) isTakenForAway(v store.Visitor) bool {
	return v.Seated && !slices.Contains(r.presence.Online, v.ID)
}

func (r *liveRoom) readPresence(ctx context.Context) error {
	if r.log.state == nil {
		return nil
	}
	presence, err := r.log.store.Presence(ctx, r.log.key)
	if err != nil {
		return unavailable(err)
	}
	own := r.service.node.ID()
	r.waits.recall(presence.Stalls[own])
	delete(presence.Stalls, own)
	r.presence = presence
	r.online.Store(int64(len(presence.Online)))
	r.reconsider()
	r.showAttendance(ctx)
	return nil
}
