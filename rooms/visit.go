package rooms

import (
	"context"
	"slices"
	"sync"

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
	watching bool // has been shown the room, which is not gone; guarded by room.turn
	end      sync.Once
}

// Watch begins a visit to the named room by a player, or by nobody in particular if player is
// empty. Before it returns, deliver is given the room and up to 100 lines of chat; from then on,
// every change in order. deliver must not block, and may still be called just after Close.
func (s *Service) Watch(ctx context.Context, name, player string, deliver func(*Message)) (*Visit, error) {
	v := &Visit{room: s.hold(names.Key(name)), player: player, visitor: player, deliver: deliver}
	if player == "" {
		v.visitor = uuid.NewString()
	}
	s.census.arrive(player)
	if err := v.room.exclusively(ctx, v.begin); err != nil {
		v.Close()
		return nil, err
	}
	return v, nil
}

func (v *Visit) begin(ctx context.Context) error {
	r := v.room
	if err := r.subscribe(ctx); err != nil {
		return err
	}
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	if r.log.state == nil {
		return ErrRoomNotFound
	}
	if len(r.audience()) == 0 {
		if err := r.readChat(ctx); err != nil {
			return err
		}
	}

	r.mu.Lock()
	r.visits = append(slices.Clip(r.visits), v)
	r.mu.Unlock()
	if err := r.listVisitors(ctx); err != nil {
		r.atNextSweep(listVisitors) // A store that cannot be written can still be watched.
	}
	if err := r.readPresence(ctx); err != nil {
		return err
	}
	room, err := r.view(ctx)
	if err != nil {
		return err
	}
	v.watching = true
	v.deliver(&Message{Type: RoomMessage, Room: room})
	r.tell([]*Visit{v}, r.chat, true)
	r.startThinking()
	return nil
}

// Close ends the visit; a seat stays its player's. It does not block, and may be called again.
func (v *Visit) Close() {
	v.end.Do(func() {
		r := v.room
		r.mu.Lock()
		listed := slices.Contains(r.visits, v)
		r.visits = slices.DeleteFunc(slices.Clone(r.visits), func(other *Visit) bool { return other == v })
		r.mu.Unlock()
		if listed {
			r.nudge(listVisitors)
		}
		r.service.census.depart(v.player)
		r.service.node.Go(func() { r.service.release(r) }) // The last release talks to the store.
	})
}

// Room returns the named room as it is now.
func (s *Service) Room(ctx context.Context, name string) (*Room, error) {
	return s.roomByKey(ctx, names.Key(name))
}

func (s *Service) roomByKey(ctx context.Context, key string) (room *Room, err error) {
	err = s.inRoom(ctx, key, func(ctx context.Context, r *liveRoom) error {
		room, err = r.view(ctx)
		return err
	})
	return room, err
}

// audience returns the visits through this node.
func (r *liveRoom) audience() []*Visit {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.visits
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
		if !listed[v.visitor] {
			listed[v.visitor] = true
			visitors = append(visitors, store.Visitor{ID: v.visitor, Seated: r.log.state.Attends(v.player)})
		}
	}
	return unavailable(r.log.store.SetVisitors(ctx, r.service.node.ID(), r.log.key, visitors))
}

func (r *liveRoom) readPresence(ctx context.Context) error {
	if r.log.state == nil {
		return nil
	}
	presence, err := r.log.store.Presence(ctx, r.log.key)
	if err != nil {
		return unavailable(err)
	}
	r.presence = presence
	r.reconsider()
	r.showAttendance(ctx)
	return nil
}
