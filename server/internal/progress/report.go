package progress

import (
	"context"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/internal/club/ledger"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/learn/lessons"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

const (
	maxGamesCounted = 600
	recentGames     = 5
)

// Sources are the services that each know a part of a player's progress.
type Sources struct {
	Players  *players.Directory
	Roster   *members.Roster
	Rooms    *rooms.Service
	Ledger   *ledger.Ledger
	Lessons  *lessons.Records
	Practice *practice.Service
	Sets     *sets.Service
}

// Report is a player's progress.
type Report struct {
	Player  rooms.Player    `json:"player"`
	Games   Games           `json:"games"`
	Rating  *ledger.Rating  `json:"rating"` // nil until they have played a rated game
	Puzzles practice.Report `json:"puzzles"`
	Lessons Share           `json:"lessons"` // exercises
	Sets    Share           `json:"sets"`    // puzzles from a coach
}

// Share is how many of some things have been done.
type Share struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// Games counts those that were played to a result, and are still kept.
type Games struct {
	Played int  `json:"played"` // also has those on one device, which are nobody's win or loss
	Won    int  `json:"won"`
	Drawn  int  `json:"drawn"`
	Lost   int  `json:"lost"`
	More   bool `json:"more,omitempty"` // there are older ones, which are not counted

	Recent []rooms.ListedGame `json:"recent"` // newest first
}

func (s Sources) report(ctx context.Context, id string) (r Report, err error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	found, err := s.Players.LookUp(ctx, []string{id})
	if err != nil {
		return r, err
	}
	if player, known := found[id]; !known || player.Erased {
		return r, admin.ErrNoPlayer
	}
	r.Player = rooms.Player{ID: id, Name: found[id].Name}
	if r.Games, err = s.games(ctx, id); err != nil {
		return r, err
	}
	if r.Rating, _, err = s.Ledger.Of(ctx, id); err != nil {
		return r, err
	}
	if r.Lessons.Done, r.Lessons.Total, err = s.Lessons.Done(ctx, id); err != nil {
		return r, err
	}
	if r.Sets.Done, r.Sets.Total, err = s.Sets.Tally(ctx, id); err != nil {
		return r, err
	}
	r.Puzzles, err = s.Practice.Report(ctx, id)
	return r, err
}

func (s Sources) games(ctx context.Context, id string) (Games, error) {
	games := Games{Recent: []rooms.ListedGame{}}
	for cursor, read := "", 0; read < maxGamesCounted; {
		page, err := s.Rooms.Games(ctx, id, cursor)
		if err != nil {
			return games, err
		}
		for _, game := range page.Ended {
			games.count(game, id)
		}
		if cursor, read = page.Next, read+len(page.Ended); cursor == "" {
			return games, nil
		}
	}
	games.More = true
	return games, nil
}

func (g *Games) count(game rooms.ListedGame, id string) {
	white, black := game.White != nil && game.White.ID == id, game.Black != nil && game.Black.ID == id
	result := game.Result
	if !white && !black || result == nil || result.Reason == rooms.Aborted || result.Reason == rooms.Unfinished {
		return
	}
	g.Played++
	switch {
	case game.SameDevice:
	case result.Winner == nil:
		g.Drawn++
	case (*result.Winner == chess.White) == white:
		g.Won++
	default:
		g.Lost++
	}
	if len(g.Recent) < recentGames {
		g.Recent = append(g.Recent, game)
	}
}
