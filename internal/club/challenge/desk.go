package challenge

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
)

const (
	tendEvery = time.Second
	tendLease = 5 * time.Second
	tendBatch = 100
)

// Config is what a Desk needs.
type Config struct {
	Store     store.Store
	Bots      *bots.Registry
	Node      *node.Node
	Arranger  arranged.Arranger
	Unlimited bool
	Log       *slog.Logger
}

// Desk keeps the challenges of one store. It is safe for concurrent use.
type Desk struct {
	cfg      Config
	records  *document.Collection[Challenge]
	refusers *document.Collection[refuser]
	now      func() time.Time
}

// Start returns a Desk that tends the challenges that are due, until the node closes.
func Start(cfg Config) *Desk {
	d := newDesk(cfg)
	cfg.Node.Every(tendEvery, "challenges", d.tendDue)
	return d
}

func newDesk(cfg Config) *Desk {
	return &Desk{cfg, challengeKind.In(cfg.Store, cfg.Log), refuserKind.In(cfg.Store, cfg.Log), time.Now}
}

// Get returns a challenge to either of its parties.
func (d *Desk) Get(ctx context.Context, player, id string) (Challenge, error) {
	c, err := d.records.Get(ctx, id)
	if isAbsent(err) || err == nil && player != c.From && player != c.To {
		return Challenge{}, ErrNotFound
	}
	c.expire(d.now())
	return c, err
}

func isAbsent(err error) bool {
	return errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrDamaged)
}

// Accept returns once the game exists. It may be called again.
func (d *Desk) Accept(ctx context.Context, player, id string) (Challenge, error) {
	c, err := d.Get(ctx, player, id)
	if err == nil && c.Status == Open && c.To == player {
		err = d.mayBegin(ctx, c)
	}
	if err == nil {
		c, err = d.answer(ctx, player, id, Accepted, "")
	}
	if err != nil {
		return Challenge{}, err
	}
	return d.open(ctx, c)
}

// mayBegin withdraws the challenge of one who has been barred since they made it.
func (d *Desk) mayBegin(ctx context.Context, c Challenge) error {
	_, err := d.cfg.Bots.FindID(ctx, bots.Asker{ID: c.From}, c.From)
	if errors.Is(err, bots.ErrNotFound) {
		_, err = d.Cancel(ctx, c.From, c.ID)
	}
	if err != nil {
		return err
	}
	return d.cfg.Arranger.MayStart(ctx, c.To, c.Days != 0)
}

// Decline is for the one who was challenged. It may be called again.
func (d *Desk) Decline(ctx context.Context, player, id string, reason Reason) (Challenge, error) {
	return d.answer(ctx, player, id, Declined, reason)
}

// Cancel is for the challenger. It may be called again.
func (d *Desk) Cancel(ctx context.Context, player, id string) (Challenge, error) {
	return d.answer(ctx, player, id, Canceled, "")
}

func (d *Desk) answer(ctx context.Context, player, id string, status Status, reason Reason) (Challenge, error) {
	c, err := d.records.Update(ctx, id, func(c *Challenge) error {
		entitled := c.To
		if status == Canceled {
			entitled = c.From
		}
		if player != entitled {
			return ErrNotFound
		}
		return c.settle(status, reason, d.now())
	})
	if isAbsent(err) {
		err = ErrNotFound
	}
	return c, err
}

// open makes the game of an accepted challenge, unless that has been done.
func (d *Desk) open(ctx context.Context, c Challenge) (Challenge, error) {
	if !c.awaitsGame() {
		return c, nil
	}
	outcome, err := d.cfg.Arranger.Arrange(ctx, c.game())
	if err != nil {
		return Challenge{}, err
	}
	return d.records.Update(ctx, c.ID, func(c *Challenge) error {
		if !c.Opened {
			c.Opened, c.Room = true, outcome.Room
		}
		return nil
	})
}

// recent returns a player's challenges, in and out, that are open or lately settled, oldest first.
func (d *Desk) recent(ctx context.Context, player string) ([]Challenge, error) {
	var all []Challenge
	for item, err := range d.records.All(ctx, partyTag(player)) {
		if err != nil {
			return nil, err
		}
		item.Value.expire(d.now())
		all = append(all, item.Value)
	}
	return all, nil
}

// List returns a player's open challenges, in and out, oldest first.
func (d *Desk) List(ctx context.Context, player string) ([]Challenge, error) {
	all, err := d.recent(ctx, player)
	return slices.DeleteFunc(all, func(c Challenge) bool { return c.Status != Open }), err
}

// Follow gives deliver a player's challenges before it returns, and again whenever they differ, by
// the rules of [node.Node.Follow]. Those that were settled within the last ten minutes are among them.
func (d *Desk) Follow(ctx context.Context, player string, deliver func(context.Context, []Challenge) error) (stop func(), err error) {
	var shown []Challenge
	begun := false
	same := func(a, b Challenge) bool { return a.ID == b.ID && a.Status == b.Status && a.Opened == b.Opened }
	return d.cfg.Node.Follow(ctx, partyTag(player), func(ctx context.Context) error {
		all, err := d.recent(ctx, player)
		if err != nil || begun && slices.EqualFunc(all, shown, same) {
			return err
		}
		if err := deliver(ctx, slices.Clone(all)); err != nil {
			return err
		}
		shown, begun = all, true
		return nil
	})
}

func (d *Desk) tendDue(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	due, err := d.records.Claim(ctx, d.now(), tendLease, tendBatch)
	for _, item := range due {
		err = errors.Join(err, d.tend(ctx, item.Value))
	}
	return err
}

// tend opens a game that a node died before opening, stores an expiry, or forgets a challenge.
func (d *Desk) tend(ctx context.Context, c Challenge) error {
	if c.awaitsGame() {
		_, err := d.open(ctx, c)
		return err
	}
	_, err := d.records.Change(ctx, c.ID, func(c *Challenge, exists bool) error {
		if c.expire(d.now()); !exists || !c.awaitsGame() && !d.now().Before(c.due()) {
			return document.ErrRemove
		}
		return nil
	})
	return err
}
