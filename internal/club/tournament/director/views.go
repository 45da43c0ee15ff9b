package director

import (
	"context"
	"errors"
	"maps"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

const pageSize = 20

// Get returns a tournament as the caller sees it.
func (d *Director) Get(ctx context.Context, by tournament.Caller, id string, brief bool) (tournament.View, error) {
	sheet, err := d.Sheet(ctx, id)
	if err != nil {
		return tournament.View{}, err
	}
	return d.view(sheet, by, brief), nil
}

// Sheet returns a tournament as the store has it now.
func (d *Director) Sheet(ctx context.Context, id string) (*tournament.Sheet, error) {
	if uuid.Validate(id) != nil {
		return nil, ErrNotFound
	}
	return d.load(ctx, d.mirror.copyOf(id))
}

// localCopy spares a crowd that asks for one tournament from working out its standings each time.
type localCopy struct {
	id    string
	turn  *semaphore.Weighted // guards the rest
	head  store.Head
	state *tournament.State
	names tournament.Names
	sheet *tournament.Sheet
}

func (d *Director) load(ctx context.Context, c *localCopy) (*tournament.Sheet, error) {
	if err := c.turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer c.turn.Release(1)
	s, head, err := d.docs.GetChanged(ctx, c.id, c.head)
	if err != nil {
		return nil, refusalFor(err)
	}
	if head != c.head {
		c.head, c.state, c.sheet = head, &s, nil
	}
	if c.state.Deleted {
		return nil, ErrNotFound
	}
	names, err := d.names(ctx, c.state.People())
	if err == nil && (c.sheet == nil || !maps.Equal(names, c.names)) {
		c.names = names
		c.sheet, err = c.state.Sheet(names)
	}
	return c.sheet, err
}

func (d *Director) sheetOf(ctx context.Context, s *tournament.State) (*tournament.Sheet, error) {
	names, err := d.names(ctx, s.People())
	if err != nil {
		return nil, err
	}
	return s.Sheet(names)
}

// answer shows the state that a change has left, unless it failed.
func (d *Director) answer(ctx context.Context, to tournament.Caller, s *tournament.State, failure error) (tournament.View, error) {
	if failure != nil {
		return tournament.View{}, failure
	}
	sheet, err := d.sheetOf(ctx, s)
	if err != nil {
		return tournament.View{}, err
	}
	return d.view(sheet, to, false), nil
}

func (d *Director) view(sheet *tournament.Sheet, to tournament.Caller, brief bool) tournament.View {
	v := sheet.View(to, brief, d.facts())
	if !brief {
		v.Away = sheet.State().Away(d.mirror.present())
	}
	return v
}

// List returns a page of the tournaments that show names, newest first, and the next one's cursor.
func (d *Director) List(ctx context.Context, by tournament.Caller, show, cursor string) ([]tournament.Summary, string, error) {
	q := document.Query{Cursor: cursor, Limit: pageSize}
	switch {
	case show == "" || show == "mine":
		q.Tag = PlayerTag(by.Player)
	case show == "listed":
		q.Tag = listedTag
	case show != "all":
		return nil, "", words.Refuse(tournament.ErrBadRequest, words.New("tournament.badShow", "show must be mine, listed or all"))
	case !by.Host:
		return nil, "", words.Refuse(ErrNotHost, words.New("tournament.allNeedsHost", "only a host may list every tournament"))
	}
	page, next, err := d.page(ctx, q)
	if err != nil {
		return nil, "", err
	}
	var organisers []string
	for _, item := range page {
		organisers = append(organisers, item.Value.Organiser)
	}
	names, err := d.names(ctx, organisers)
	summaries := []tournament.Summary{}
	for _, item := range page {
		if s := &item.Value; !s.Deleted {
			summaries = append(summaries, s.Summary(names[s.Organiser], d.facts()))
		}
	}
	return summaries, next, err
}

func (d *Director) page(ctx context.Context, q document.Query) ([]document.Item[tournament.State], string, error) {
	page, next, err := d.docs.List(ctx, q)
	if errors.Is(err, store.ErrNotFound) {
		err = words.Refuse(tournament.ErrBadRequest, words.New("tournament.badCursor", "the cursor is not one that this server gave"))
	}
	return page, next, err
}
