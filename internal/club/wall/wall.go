// Package wall shows many games at once, for a projector: a tournament's, or all of the club's. It
// only looks, so it is nobody's presence and no room's spectator, and it stores nothing.
package wall

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

// The bounds of a wall. docs/limits.md lists them for hosts.
const (
	maxBoards  = 250
	maxPlaces  = 100
	maxResults = 6

	// lookEvery is the least time between two messages, however fast the games go.
	lookEvery = 250 * time.Millisecond
	// linger is how long a game stays up after its end, where another would like its place.
	linger = 10 * time.Second
)

// errGone ends a wall whose tournament has been deleted.
var errGone = errors.New("there is nothing more to show")

// scene is a wall at one moment. It is never changed.
type scene struct {
	panel  Panel
	boards []Board
}

// source is what a wall shows. Only one goroutine uses it.
type source interface {
	look(ctx context.Context, now time.Time) (*scene, error)
	close()
}

// Viewer is a connection to a wall. Neither function may block.
type Viewer struct {
	Send func(frame []byte)
	Gone func() // there is nothing more to show
}

// Walls are those that are being watched through one node. All who watch a wall share its work and
// its messages. It is safe for concurrent use.
type Walls struct {
	backend *backend.Backend
	rooms   *rooms.Service
	node    *node.Node

	mu      sync.Mutex
	showing map[string]*showing // by subject
}

// showing is a wall that has viewers. Walls.mu guards it.
type showing struct {
	viewers map[*Viewer]struct{}
	scene   *scene // as the viewers have it; nil until the first look
}

// New returns the walls of a node, which end when it closes.
func New(b *backend.Backend, service *rooms.Service) *Walls {
	return &Walls{backend: b, rooms: service, node: b.Node, showing: map[string]*showing{}}
}

// watch sends v the whole wall as soon as it is known, and then its changes until stop is called.
func (w *Walls) watch(subject string, open func() source, v *Viewer) (stop func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.showing[subject]
	if s == nil {
		s = &showing{viewers: map[*Viewer]struct{}{}}
		w.showing[subject] = s
		w.node.Go(func() { w.show(subject, s, open()) })
	}
	if s.viewers[v] = struct{}{}; s.scene != nil {
		v.Send(w.frame(s.scene.since(nil)))
	}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(s.viewers, v)
	}
}

// show runs a wall for as long as it has viewers. While the store fails, they keep the last scene.
func (w *Walls) show(subject string, s *showing, from source) {
	defer from.close()
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for {
		ctx, cancel := context.WithTimeout(w.node.Context(), store.Timeout)
		next, err := from.look(ctx, w.node.Now())
		cancel()
		if !w.publish(subject, s, next, errors.Is(err, errGone)) {
			return
		}
		select {
		case <-ticker.C:
		case <-w.node.Context().Done():
			return
		}
	}
}

// publish tells the viewers of next, if there is one, and reports whether the wall goes on.
func (w *Walls) publish(subject string, s *showing, next *scene, gone bool) bool {
	var frame []byte
	if next != nil { // Only this goroutine writes s.scene, so it reads it without the lock.
		if news := next.since(s.scene); news.Panel != nil || news.Order != nil || len(news.Boards) > 0 {
			frame = w.frame(news)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if gone || len(s.viewers) == 0 {
		delete(w.showing, subject)
		for v := range s.viewers {
			v.Gone()
		}
		return false
	}
	if frame != nil {
		s.scene = next
		for v := range s.viewers {
			v.Send(frame)
		}
	}
	return true
}

func (w *Walls) frame(news News) []byte {
	news.Now = w.node.Now().UnixMilli()
	frame, _ := json.Marshal(struct { // Plain data, which cannot fail.
		Type NewsType `json:"type"`
		News
	}{TypeWall, news})
	return frame
}

// since returns what differs from an earlier scene, or everything if that is nil.
func (s *scene) since(before *scene) News {
	order := s.order()
	news := News{Panel: &s.panel, Order: &order, Boards: []Board{}}
	old := map[string]Board{}
	if before != nil {
		if reflect.DeepEqual(s.panel, before.panel) {
			news.Panel = nil
		}
		if slices.Equal(order, before.order()) {
			news.Order = nil
		}
		for _, b := range before.boards {
			old[b.ID] = b
		}
	}
	for _, b := range s.boards {
		if !reflect.DeepEqual(b, old[b.ID]) {
			news.Boards = append(news.Boards, b)
		}
	}
	return news
}

func (s *scene) order() []string {
	ids := make([]string, len(s.boards))
	for i, b := range s.boards {
		ids[i] = b.ID
	}
	return ids
}
