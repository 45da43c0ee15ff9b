package rooms

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// redrawAfter is the longest that a diagram misses what is in no log: a new name, or time that an
// outage has given back.
const redrawAfter = 5 * time.Second

// gallery is an [onlooker.Gallery]. It shares the node's copy of each room, which notices keep up to
// date, so a move costs it no read.
type gallery struct {
	service *Service
	frames  map[string]*frame // by key
}

// frame is a room that a gallery holds, with its last diagram.
type frame struct {
	room    *liveRoom
	loaded  bool
	drawnAt time.Time
	state   *referee.State // that was drawn
	diagram *onlooker.Game // nil if no game has started, or the room is gone or damaged
}

func (s *Service) newGallery() onlooker.Gallery { return &gallery{service: s} }

func (g *gallery) Look(ctx context.Context, keys []string) (map[string]*onlooker.Game, error) {
	g.holdOnly(keys)
	var drawing errgroup.Group
	drawing.SetLimit(surveyReads)
	for _, f := range g.frames {
		if f.state != f.room.latest.Load() || time.Since(f.drawnAt) > redrawAfter {
			drawing.Go(func() error { return f.redraw(ctx) })
		}
	}
	err := drawing.Wait()
	diagrams := make(map[string]*onlooker.Game, len(g.frames))
	for key, f := range g.frames {
		if f.diagram != nil {
			diagrams[key] = f.diagram
		}
	}
	return diagrams, err
}

func (g *gallery) Close() { g.holdOnly(nil) }

func (g *gallery) holdOnly(keys []string) {
	before := g.frames
	g.frames = make(map[string]*frame, len(keys))
	for _, key := range keys {
		if f := before[key]; f != nil {
			g.frames[key] = f
			delete(before, key)
		} else if g.frames[key] == nil {
			g.frames[key] = &frame{room: g.service.hold(key)}
		}
	}
	for _, f := range before {
		g.service.release(f.room)
	}
}

func (f *frame) redraw(ctx context.Context) error {
	err := f.room.byTheDoor(ctx, f.draw)
	if errors.Is(err, ErrDamaged) {
		f.diagram, f.state, err = nil, f.room.latest.Load(), nil
	}
	if err == nil {
		f.drawnAt = time.Now()
	}
	return err
}

func (f *frame) draw(ctx context.Context) error {
	r := f.room
	if !f.loaded {
		if err := r.subscribe(ctx); err != nil {
			return err
		}
		if err := r.refresh(ctx); err != nil {
			return err
		}
		f.loaded = true
	}
	var diagram *onlooker.Game
	if s := r.log.state; s != nil {
		names, err := namesOf(ctx, r.service.backend, s.People())
		if err != nil {
			return err
		}
		diagram = s.ForOnlookers(names, r.facts())
	}
	f.state, f.diagram = r.log.state, diagram
	return nil
}
