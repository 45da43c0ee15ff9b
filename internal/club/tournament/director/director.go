// Package director runs tournaments: it stores each change, opens the rooms, copies their results,
// and tells those who watch. Any node does any of it; package tournament makes the decisions.
package director

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// How many unfinished tournaments there may be that no host made.
const (
	maxEach  = 10 // by one organiser
	maxInAll = 200
)

// Refusals, beside those of package tournament. Those with no key come with a cause that has one.
var (
	ErrNotFound     = words.Error("tournament.notFound", "there is no such tournament")
	ErrNotOrganiser = words.Error("tournament.notOrganiser", "only the tournament's organiser may do this")
	ErrDamaged      = words.Error("tournament.damaged", "this tournament's record is damaged")
	ErrNotHost      = errors.New("not a host")
	ErrTooMany      = errors.New("too many tournaments")

	errRatedByHost = words.Refuse(ErrNotHost, words.New("tournament.ratedNeedsHost", "only a host may make a tournament rated or unrated"))
)

// Config is what a director works with.
type Config struct {
	Store    store.Store
	Players  *players.Directory
	Rooms    *rooms.Service
	Node     *node.Node
	Arranger arranged.Arranger
	// Connected returns the players who have a socket open, on any node.
	Connected func(context.Context) ([]string, error)
	// Ratings seeds the start order, and leaves out those who have none. It may be nil.
	Ratings func(ctx context.Context, ids []string) (map[string]int, error)
	// Unlimited lifts the limits on how many tournaments there are.
	Unlimited bool
	Log       *slog.Logger
}

// Director is one node's way into the tournaments of a store. It is safe for concurrent use.
type Director struct {
	cfg  Config
	node *node.Node
	docs *document.Collection[tournament.State]

	pairing  *semaphore.Weighted // one at a time, so that it never takes more than one core
	creating *semaphore.Weighted
	mirror   mirror
	failures rate.Sometimes

	mu      sync.Mutex
	tending map[string]bool // by id: whether to go round once more
}

// Start runs a director until the rooms' node closes. ctx bounds only the call.
func Start(ctx context.Context, cfg Config) (*Director, error) {
	d := &Director{
		cfg: cfg, node: cfg.Node, docs: Kind.In(cfg.Store, cfg.Log),
		pairing: semaphore.NewWeighted(1), creating: semaphore.NewWeighted(1), tending: map[string]bool{}, failures: rate.Sometimes{Interval: time.Minute},
	}
	stop, err := cfg.Store.WatchTopic(ctx, arranged.EndedTopic(d.node.ID()), func(n store.Notice) {
		if n.Kind == store.Announced {
			d.wake(n.Text)
		}
	})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(d.node.Context(), stop)
	if err := d.startMirror(ctx); err != nil {
		return nil, err
	}
	for _, s := range d.mirror.playing() { // What a crash has left undone need not wait for its claim.
		if s.HasWork() {
			d.wake(s.ID)
		}
	}
	d.node.Every(claimEvery, "tournaments", d.wakeDue)
	return d, nil
}

// facts are good enough to show a time by.
func (d *Director) facts() *tournament.Facts {
	now, outages := d.node.Time()
	return &tournament.Facts{Now: now, Outages: outages}
}

// factsToJudgeBy leave no outage out.
func (d *Director) factsToJudgeBy(ctx context.Context) (*tournament.Facts, error) {
	if err := d.node.Confirm(ctx); err != nil {
		return nil, err
	}
	return d.facts(), nil
}

// people returns what pairing asks about a tournament's entrants.
func (d *Director) people(ctx context.Context, s *tournament.State) (map[string]tournament.Person, error) {
	ids := s.People()
	found, err := d.cfg.Players.LookUp(ctx, ids)
	var ratings map[string]int
	if err == nil && d.cfg.Ratings != nil && s.HasNewcomers() {
		ratings, err = d.cfg.Ratings(ctx, ids)
	}
	people := make(map[string]tournament.Person, len(ids))
	for _, id := range ids {
		player, known := found[id]
		people[id] = tournament.Person{
			Entrant: history.Entrant{Name: player.Name, Rating: ratings[id]},
			Barred:  !known || player.Blocked || player.Erased, Bot: player.IsBot(),
		}
	}
	return people, err
}

func (d *Director) names(ctx context.Context, ids []string) (tournament.Names, error) {
	found, err := d.cfg.Players.LookUp(ctx, ids)
	names := make(tournament.Names, len(ids))
	for _, id := range ids {
		if player, known := found[id]; known && !player.Erased {
			names[id] = rooms.Player{ID: id, Name: player.Name, Bot: player.IsBot()}
		} else {
			names[id] = rooms.Player{ID: id, Name: players.FormerName, Former: true}
		}
	}
	return names, err
}

// refusalFor words what the store says of a tournament's document.
func refusalFor(err error) error {
	switch {
	case errors.Is(err, store.ErrNotFound):
		return ErrNotFound
	case errors.Is(err, store.ErrDamaged):
		return ErrDamaged
	default:
		return err
	}
}

// state reads a tournament, even one that is being deleted.
func (d *Director) state(ctx context.Context, id string) (*tournament.State, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	if uuid.Validate(id) != nil {
		return nil, ErrNotFound
	}
	s, err := d.docs.Get(ctx, id)
	return &s, refusalFor(err)
}

// update stores the state that decide returns, and reports whether that was a change. decide may be
// called again.
func (d *Director) update(ctx context.Context, id string, decide func(*tournament.State) (*tournament.State, error)) (next *tournament.State, changed bool, err error) {
	if uuid.Validate(id) != nil {
		return nil, false, ErrNotFound
	}
	_, err = d.docs.Update(ctx, id, func(stored *tournament.State) error {
		if next, err = decide(stored); err != nil {
			return err
		}
		if next.IsGone() {
			return document.ErrRemove
		}
		changed, *stored = changed || next != stored, *next
		return nil
	})
	return next, changed, refusalFor(err)
}

// change is update for a caller, to whom a deleted tournament is gone. It sees to what follows.
func (d *Director) change(ctx context.Context, id string, decide func(*tournament.State, *tournament.Facts) (*tournament.State, error)) (*tournament.State, error) {
	f, err := d.factsToJudgeBy(ctx)
	if err != nil {
		return nil, err
	}
	next, changed, err := d.update(ctx, id, func(s *tournament.State) (*tournament.State, error) {
		if s.Deleted {
			return nil, ErrNotFound
		}
		return decide(s, f)
	})
	if err == nil && changed && (next.HasWork() || next.IsRunningArena()) {
		d.wake(id)
	}
	return next, err
}

// Create stores a tournament under id, or under a new one if that is empty. If the caller has
// already made one with that id, it returns that.
func (d *Director) Create(ctx context.Context, by tournament.Caller, id string, settings tournament.Settings) (tournament.View, error) {
	errID := words.Refuse(tournament.ErrBadRequest, words.New("tournament.badId", "id must be a new UUID, in lower case"))
	if id == "" {
		id = uuid.NewString()
	} else if parsed, err := uuid.Parse(id); err != nil || parsed.String() != id {
		return tournament.View{}, errID
	}
	if settings.Rated && !by.Host {
		return tournament.View{}, errRatedByHost
	}
	s, err := tournament.New(id, uuid.New(), by.Player, by.Host, settings, d.facts())
	if err == nil {
		s, err = d.store(ctx, s)
	}
	if err == nil && (s.Organiser != by.Player || s.Deleted) {
		err = errID
	}
	return d.answer(ctx, by, s, err)
}

func (d *Director) store(ctx context.Context, s *tournament.State) (*tournament.State, error) {
	if !s.ByHost && !d.cfg.Unlimited {
		if err := d.creating.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer d.creating.Release(1)
		if stored, err := d.state(ctx, s.ID); !errors.Is(err, ErrNotFound) {
			return stored, err
		}
		if err := d.checkCount(ctx, s.Organiser); err != nil {
			return nil, err
		}
	}
	stored, err := d.docs.Create(ctx, s.ID, *s)
	return &stored, err
}

func (d *Director) checkCount(ctx context.Context, organiser string) error {
	ids, err := d.docs.IDs(ctx, unfinishedTag(organiser), maxEach)
	if len(ids) == maxEach {
		return words.Refuse(ErrTooMany, words.New("tournament.manyOwn", "you have %d unfinished tournaments; finish or delete one", words.Arg("max", maxEach)))
	}
	if err == nil {
		ids, err = d.docs.IDs(ctx, guestsTag, maxInAll)
	}
	if len(ids) == maxInAll {
		return words.Refuse(ErrTooMany, words.New("tournament.manyInAll", "this server has too many unfinished tournaments; only a host can add one"))
	}
	return err
}

// InGame reports whether a player is in a running game of any tournament. For one who is not, that is one read.
func (d *Director) InGame(ctx context.Context, player string) (bool, error) {
	for item, err := range d.docs.All(ctx, seatedTag(player)) {
		if err != nil {
			return false, err
		}
		game, playing := item.Value.GameOf(player, d.facts())
		if playing && game != "" { // Its result may be on its way to the tournament.
			outcome, err := d.cfg.Arranger.Outcome(ctx, game)
			playing = err != nil || outcome.Stage == arranged.Running
		}
		if playing {
			return true, nil
		}
	}
	return false, nil
}
