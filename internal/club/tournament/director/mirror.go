package director

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/store"
)

const (
	mirrorEvery = 50 * time.Millisecond
	showEvery   = 400 * time.Millisecond // the least between two messages about one tournament
	rereadEvery = 20 * time.Second       // in case a notice was lost
	arenaEvery  = time.Second
	timerLease  = time.Minute // see [node.Node.TimeRuns]
)

// mirror holds every tournament that is being played, or is watched through this node. A change
// costs the node one read, however many are to hear of it.
type mirror struct {
	copies    sync.Map // of *localCopy, by id, for those in followed
	changed   sync.Map // the ids to read again
	rereadAll atomic.Bool
	connected atomic.Pointer[tournament.PairArena]

	mu        sync.Mutex
	followed  map[string]*followed
	listeners map[string]map[*listener]struct{} // by player
}

type followed struct {
	shown    *tournament.Sheet // nil until it has been read
	shownAt  time.Time
	outdated bool // what shown was sent with, such as the time left, is no longer true
	watchers map[*watcher]struct{}
}

func (m *mirror) copyOf(id string) *localCopy {
	if c, held := m.copies.Load(id); held {
		return c.(*localCopy)
	}
	return &localCopy{id: id, turn: semaphore.NewWeighted(1)}
}

// follow needs mu.
func (m *mirror) follow(id string) *followed {
	if m.followed[id] == nil {
		m.followed[id] = &followed{watchers: map[*watcher]struct{}{}}
		m.copies.Store(id, m.copyOf(id))
	}
	return m.followed[id]
}

// dropIfIdle needs mu.
func (m *mirror) dropIfIdle(id string) {
	if t := m.followed[id]; t != nil && len(t.watchers) == 0 && (t.shown == nil || t.shown.State().Status() != tournament.Playing) {
		delete(m.followed, id)
		m.copies.Delete(id)
	}
}

// present returns who was connected within the last second or so, while an arena runs.
func (m *mirror) present() tournament.PairArena { return *m.connected.Load() }

func (d *Director) startMirror(ctx context.Context) error {
	m := &d.mirror
	m.followed, m.listeners = map[string]*followed{}, map[string]map[*listener]struct{}{}
	m.connected.Store(new(tournament.PairArena))
	for _, tag := range []string{playingTag, ""} {
		stop, err := d.docs.Watch(ctx, tag, func(id string) {
			if _, held := m.copies.Load(id); id == "" {
				m.rereadAll.Store(true)
			} else if held || tag == playingTag {
				m.changed.Store(id, true)
			}
		})
		if err != nil {
			return err
		}
		context.AfterFunc(d.node.Context(), stop)
	}
	context.AfterFunc(d.node.Context(), d.cfg.Players.OnChange(func(string) { m.markAll(false) }))
	d.node.OnOutage(func() { d.node.Go(func() { m.markAll(true) }) })

	m.rereadAll.Store(true)
	if err := d.showChanges(ctx); err != nil {
		return err
	}
	d.node.Every(mirrorEvery, "tournaments' watchers", d.showChanges)
	d.node.Every(rereadEvery, "tournaments' copies", func(context.Context) error { m.rereadAll.Store(true); return nil })
	d.node.Every(arenaEvery, "arenas", d.keepTime)
	return nil
}

// markAll has every copy checked, and with outdated also sent again. Without, it does not block.
func (m *mirror) markAll(outdated bool) {
	if outdated {
		m.mu.Lock()
		defer m.mu.Unlock()
		for _, t := range m.followed {
			t.outdated = true
		}
	}
	for id := range m.copies.Range {
		m.changed.Store(id, true)
	}
}

func (d *Director) showChanges(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	m := &d.mirror
	if m.rereadAll.Swap(false) {
		ids, err := d.docs.IDs(ctx, playingTag, math.MaxInt)
		if err != nil {
			m.rereadAll.Store(true)
			return err
		}
		for _, id := range ids {
			m.changed.Store(id, true)
		}
		m.markAll(false)
	}
	for key := range m.changed.Range {
		id := key.(string)
		if !m.mayShow(id) {
			continue
		}
		m.changed.Delete(id)
		switch sheet, err := d.load(ctx, m.copyOf(id)); {
		case err == nil || errors.Is(err, ErrNotFound):
			d.show(id, sheet)
		case !errors.Is(err, ErrDamaged) && !errors.Is(err, history.ErrInvalid):
			m.changed.Store(id, true)
			return err
		}
	}
	return nil
}

func (m *mirror) mayShow(id string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Since(m.follow(id).shownAt) >= showEvery
}

// keepTime tells the node of the timers that run, and has arenas paired.
func (d *Director) keepTime(ctx context.Context) error {
	m := &d.mirror
	var arenas []*tournament.State
	for _, s := range m.playing() {
		if s.Timer.Runs() {
			d.node.TimeRuns("tournament:"+s.ID, min(timerLease, s.Deadline().Sub(d.node.Now())+arenaEvery))
		}
		if s.IsRunningArena() {
			arenas = append(arenas, s)
		}
	}
	before, present, err := m.present(), tournament.PairArena{}, error(nil)
	if len(arenas) > 0 {
		ctx, cancel := context.WithTimeout(ctx, store.Timeout)
		defer cancel()
		var ids []string
		ids, err = d.cfg.Connected(ctx)
		for _, id := range ids {
			present[id] = true
		}
	}
	m.connected.Store(&present)
	for _, s := range arenas {
		if !slices.Equal(s.Away(before), s.Away(present)) && s.IsSmall() {
			m.showAgain(s.ID)
		}
		d.wake(s.ID)
	}
	return err
}

func (m *mirror) playing() (states []*tournament.State) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for t := range maps.Values(m.followed) {
		if t.shown != nil && t.shown.State().Status() == tournament.Playing {
			states = append(states, t.shown.State())
		}
	}
	return states
}

func (m *mirror) showAgain(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.follow(id).outdated = true
	m.changed.Store(id, true)
}
