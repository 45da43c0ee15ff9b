package director

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/club/tournament"
)

type watcher struct {
	shown   *tournament.Sheet
	deliver func(*tournament.Sheet)
}

// Follow gives deliver a tournament before it returns, and again after changes, until stop is
// called. nil says that it has been deleted. deliver must neither block nor call the director.
func (d *Director) Follow(ctx context.Context, id string, deliver func(*tournament.Sheet)) (stop func(), err error) {
	if uuid.Validate(id) != nil {
		return nil, ErrNotFound
	}
	m, w := &d.mirror, &watcher{deliver: deliver}
	m.mu.Lock()
	t := m.follow(id)
	t.watchers[w] = struct{}{}
	m.mu.Unlock()
	stop = func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(t.watchers, w)
		m.dropIfIdle(id)
	}

	sheet, err := d.load(ctx, m.copyOf(id))
	if err != nil {
		stop()
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	w.shown = sheet
	deliver(sheet)
	if sheet != t.shown { // One of the two is behind.
		m.changed.Store(id, true)
	}
	return stop, nil
}

// Watch is Follow with the caller's view, which is brief unless the tournament is small.
func (d *Director) Watch(ctx context.Context, by tournament.Caller, id string, deliver func(*tournament.View)) (stop func(), err error) {
	return d.Follow(ctx, id, func(sheet *tournament.Sheet) {
		if sheet == nil {
			deliver(nil)
		} else {
			deliver(new(d.view(sheet, by, !sheet.State().IsSmall())))
		}
	})
}

// show passes on a tournament that has been read, or nil for one that is gone.
func (d *Director) show(id string, sheet *tournament.Sheet) {
	m := &d.mirror
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.dropIfIdle(id)
	t := m.follow(id)
	before, outdated := t.shown, t.outdated
	t.shown, t.outdated = sheet, false
	for w := range t.watchers {
		if w.shown != nil && (w.shown != sheet || outdated) {
			w.shown, t.shownAt = sheet, time.Now()
			w.deliver(sheet)
		}
	}
	if sheet == before {
		return
	}
	if before != nil {
		t.shownAt = time.Now()
	}
	if either := cmp.Or(sheet, before); either != nil {
		for _, player := range either.State().People() {
			for l := range m.listeners[player] {
				l.tell(m.callsTo(player))
			}
		}
	}
}

type listener struct {
	told    []tournament.Call
	deliver func([]tournament.Call)
}

func (l *listener) tell(calls []tournament.Call) {
	if !reflect.DeepEqual(calls, l.told) {
		l.told = calls
		l.deliver(calls)
	}
}

// callsTo needs mu.
func (m *mirror) callsTo(player string) []tournament.Call {
	calls := []tournament.Call{}
	for _, t := range m.followed {
		if t.shown == nil {
			continue
		}
		if call, wanted := t.shown.Call(player); wanted {
			calls = append(calls, call)
		}
	}
	slices.SortFunc(calls, func(a, b tournament.Call) int { return cmp.Compare(a.ID, b.ID) })
	return calls
}

// Listen gives deliver a player's running tournaments at once, and whenever their part in one
// changes, until stop is called. It reads nothing. deliver must neither block nor call the director.
func (d *Director) Listen(player string, deliver func([]tournament.Call)) (stop func()) {
	m, l := &d.mirror, &listener{deliver: deliver}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.listeners[player] == nil {
		m.listeners[player] = map[*listener]struct{}{}
	}
	m.listeners[player][l] = struct{}{}
	l.tell(m.callsTo(player))
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if delete(m.listeners[player], l); len(m.listeners[player]) == 0 {
			delete(m.listeners, player)
		}
	}
}
