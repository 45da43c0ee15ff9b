package wall

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/arranged"
	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/node"
	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/rooms"
)

// WatchTournament shows v a tournament until stop is called.
func (w *Walls) WatchTournament(d *director.Director, id string, v *Viewer) (stop func()) {
	return w.watch("tournament:"+id, func() source {
		return &event{
			id: id, director: d, node: w.node, rooms: w.rooms, gallery: w.backend.NewGallery(),
			sheets: make(chan *tournament.Sheet, 1),
		}
	}, v)
}

// event is a tournament as a source.
type event struct {
	id       string
	director *director.Director
	node     *node.Node
	rooms    *rooms.Service
	gallery  onlooker.Gallery

	unfollow func()
	sheets   chan *tournament.Sheet // holds the latest that has not been taken

	panel   Panel
	current []table             // of the latest round
	decided map[string]decision // by board id; nil before the first sheet
	finals  map[string]*Diagram // by game id; nil for a game that is no longer kept
}

// table is a board with where its game is, which viewers are not told.
type table struct {
	Board
	room, game string
}

// decision is a result, and when the wall first saw it. That is zero for one which was there before.
type decision struct {
	result history.Result
	at     time.Time
}

func (e *event) close() {
	if e.unfollow != nil {
		e.unfollow()
	}
	e.gallery.Close()
}

func (e *event) look(ctx context.Context, now time.Time) (*scene, error) {
	if err := e.follow(ctx); err != nil {
		return nil, err
	}
	select {
	case sheet := <-e.sheets:
		if sheet == nil {
			return nil, errGone
		}
		e.take(sheet)
	default:
	}
	return &scene{e.panel, e.draw(ctx, e.shown(now))}, nil
}

func (e *event) follow(ctx context.Context) (err error) {
	if e.unfollow != nil {
		return nil
	}
	e.unfollow, err = e.director.Follow(ctx, e.id, func(sheet *tournament.Sheet) {
		select {
		case <-e.sheets:
		default:
		}
		e.sheets <- sheet
	})
	if errors.Is(err, director.ErrNotFound) {
		return errGone
	}
	return err
}

// take works out all that does not change between two sheets.
func (e *event) take(sheet *tournament.Sheet) {
	now, outages := e.node.Time()
	view := sheet.View(tournament.Caller{}, false, &tournament.Facts{Now: now, Outages: outages})
	e.panel, e.current = Panel{Tournament: &view.Summary, ReadAt: now.UnixMilli()}, nil
	for _, p := range view.Players {
		if view.Status == tournament.Open && !p.Withdrawn {
			e.panel.Joined = append(e.panel.Joined, p.Player)
		}
	}
	for _, line := range view.Standings[:min(len(view.Standings), maxPlaces)] {
		e.panel.Standings = append(e.panel.Standings, Place{line.Rank, line.Player, line.Points})
	}

	var ended []Board
	for _, round := range view.Rounds {
		isCurrent := round.Number == view.Round && view.Status == tournament.Playing
		for _, b := range round.Boards {
			if b.Black == nil && isCurrent {
				e.panel.Byes = append(e.panel.Byes, b.White)
			}
			if b.Black == nil || b.Void {
				continue
			}
			t := tableOf(b, view.Format)
			if isCurrent {
				e.current = append(e.current, t)
			}
			if t.Result != history.Pending {
				ended = append(ended, t.Board)
			}
		}
	}
	e.panel.Results = e.latest(ended, now)
}

func tableOf(b tournament.BoardView, format pairing.Format) table {
	t := table{Board{ID: fmt.Sprint(b.Round, ".", b.Board), White: b.White, Black: *b.Black, OverTheBoard: b.OverTheBoard}, b.Room, b.Game}
	if format != pairing.ArenaFormat {
		t.Number = b.Board
	}
	if b.Result != nil {
		t.Result = *b.Result
	}
	return t
}

// latest notes which results are new or corrected, and returns those that came last.
func (e *event) latest(ended []Board, now time.Time) []Board {
	before := e.decided
	if before == nil {
		now = time.Time{}
	}
	e.decided = make(map[string]decision, len(ended))
	for _, b := range ended {
		if e.decided[b.ID] = before[b.ID]; before[b.ID].result != b.Result {
			e.decided[b.ID] = decision{b.Result, now}
		}
	}
	slices.Reverse(ended)
	slices.SortStableFunc(ended, func(a, b Board) int { return e.decided[b.ID].at.Compare(e.decided[a.ID].at) })
	return ended[:min(len(ended), maxResults)]
}

// shown is the whole round, but of an arena only the games that run or have just ended.
func (e *event) shown(now time.Time) (tables []table) {
	isArena := e.panel.Tournament.Format == pairing.ArenaFormat
	for _, t := range e.current {
		if !isArena || t.Result == history.Pending || now.Sub(e.decided[t.ID].at) < linger {
			tables = append(tables, t)
		}
	}
	return tables[max(0, len(tables)-maxBoards):]
}

// draw gives the tables their diagrams. One that cannot be read just now goes without.
func (e *event) draw(ctx context.Context, tables []table) []Board {
	var keys []string
	for _, t := range tables {
		if _, final := e.finals[t.game]; t.game != "" && !final {
			keys = append(keys, t.room)
		}
	}
	live, err := e.gallery.Look(ctx, keys)
	boards, finals := make([]Board, len(tables)), map[string]*Diagram{}
	for i, t := range tables {
		diagram, final := e.finals[t.game]
		switch game := live[t.room]; {
		case final || t.game == "":
		case game != nil && game.ID == t.game:
			diagram, final = diagramOf(game), game.Outcome.Stage != arranged.Running
		case err == nil:
			diagram, final = e.archived(ctx, t.game)
		}
		if final {
			finals[t.game] = diagram
		}
		boards[i], boards[i].Diagram = t.Board, diagram
	}
	e.finals = finals
	return boards
}

// archived returns the last position of a game whose room has closed, and false to be asked again.
func (e *event) archived(ctx context.Context, id string) (diagram *Diagram, final bool) {
	game, err := e.rooms.Game(ctx, id)
	if err != nil {
		return nil, !errors.Is(err, rooms.ErrUnavailable)
	}
	return &Diagram{FEN: game.FEN}, game.Result != nil
}
