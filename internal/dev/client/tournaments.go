package client

import (
	"context"
	"fmt"
	"net/http"
)

// TournamentSettings describe a new tournament.
type TournamentSettings struct {
	ID           string       `json:"id,omitempty"` // a UUID, which makes a repeat harmless
	Name         string       `json:"name"`
	Format       string       `json:"format"`
	Clock        *TimeControl `json:"clock,omitempty"`
	Rated        bool         `json:"rated,omitempty"`
	Rounds       int          `json:"rounds,omitempty"`
	DurationMs   int64        `json:"durationMs,omitempty"`
	NoShowMs     int64        `json:"noShowMs,omitempty"`
	PauseMs      int64        `json:"pauseMs,omitempty"`
	OverTheBoard bool         `json:"overTheBoard,omitempty"`
}

// Tournament is a tournament as one caller sees it.
type Tournament struct {
	ID, Status                string
	Round, OpenBoards         int
	TimeLeftMs, NextRoundInMs int64
	Rounds                    []struct{ Boards []Board }
	Standings                 []Standing
	You                       struct{ Boards []Board }
}

// Board is a game or, if Black is nil, a bye.
type Board struct {
	Round, Board int
	White        Player
	Black        *Player
	Room, Game   string
	Result       string // empty until there is one
	Void         bool
}

// Games returns the boards of all rounds that have two players.
func (t Tournament) Games() (games []Board) {
	for _, round := range t.Rounds {
		for _, b := range round.Boards {
			if b.Black != nil {
				games = append(games, b)
			}
		}
	}
	return games
}

// Standing is a line of the standings.
type Standing struct {
	Rank      int
	Player    Player
	Points    float64
	Tiebreaks map[string]float64
}

// Rating is a club rating. It is zero for someone who has none.
type Rating struct{ Value, Games int }

// NewHost makes a player who is a host.
func (c *Client) NewHost(ctx context.Context, name, hostCode string) (s Session, err error) {
	err = c.call(ctx, Session{}, http.MethodPost, "/api/v1/sessions", map[string]string{"name": name, "hostCode": hostCode}, &s)
	return s, err
}

// Rating reads a player's club rating.
func (c *Client) Rating(ctx context.Context, as Session, player string) (Rating, error) {
	var answer struct{ Rating Rating }
	err := c.call(ctx, as, http.MethodGet, "/api/v1/players/"+player+"/rating", nil, &answer)
	return answer.Rating, err
}

// RatedGames returns the sum of every player's count of rated games.
func (c *Client) RatedGames(ctx context.Context, as Session) (games int, err error) {
	var list struct{ Players []struct{ Rating Rating } }
	err = c.call(ctx, as, http.MethodGet, "/api/v1/ratings", nil, &list)
	for _, p := range list.Players {
		games += p.Rating.Games
	}
	return games, err
}

// CreateTournament makes the caller the organiser of a new tournament.
func (c *Client) CreateTournament(ctx context.Context, as Session, settings TournamentSettings) (t Tournament, err error) {
	err = c.call(ctx, as, http.MethodPost, tournamentsPath, settings, &t)
	return t, err
}

const tournamentsPath = "/api/v1/tournaments"

// Desk is the routes of one tournament, for one caller.
type Desk struct {
	client *Client
	as     Session
	path   string
}

// Desk makes no connection.
func (c *Client) Desk(as Session, tournament string) Desk {
	return Desk{c, as, tournamentsPath + "/" + tournament}
}

func (d Desk) call(ctx context.Context, method, path string, request any) (t Tournament, err error) {
	err = d.client.call(ctx, d.as, method, d.path+path, request, &t)
	return t, err
}

// Read returns the tournament.
func (d Desk) Read(ctx context.Context) (Tournament, error) {
	return d.call(ctx, http.MethodGet, "", nil)
}

// Watch opens the tournament's socket. ctx bounds only the handshake.
func (d Desk) Watch(ctx context.Context) (*Socket, error) {
	return d.client.dial(ctx, d.as, d.path+"/ws")
}

// Add is how a host enters players.
func (d Desk) Add(ctx context.Context, players []Session) (Tournament, error) {
	ids := make([]string, len(players))
	for i, s := range players {
		ids[i] = s.Player.ID
	}
	return d.call(ctx, http.MethodPost, "/players", map[string]any{"players": ids})
}

// SetDuration changes an arena's length.
func (d Desk) SetDuration(ctx context.Context, ms int64) (Tournament, error) {
	return d.call(ctx, http.MethodPatch, "", map[string]any{"durationMs": ms})
}

// Preview has a round paired and not started.
func (d Desk) Preview(ctx context.Context, round int) error {
	_, err := d.client.send(ctx, d.as, http.MethodPost, fmt.Sprintf("%s/rounds/%d/preview", d.path, round), []byte("{}"))
	return err
}

// StartRound pairs and starts a round, unless it has started.
func (d Desk) StartRound(ctx context.Context, round int) (Tournament, error) {
	return d.call(ctx, http.MethodPut, fmt.Sprint("/rounds/", round), struct{}{})
}

// Enter gives a board a result.
func (d Desk) Enter(ctx context.Context, b Board, result string) (Tournament, error) {
	return d.call(ctx, http.MethodPut, fmt.Sprintf("/rounds/%d/boards/%d", b.Round, b.Board), map[string]any{"result": result})
}

// Delete removes the tournament.
func (d Desk) Delete(ctx context.Context) error {
	_, err := d.client.send(ctx, d.as, http.MethodDelete, d.path, nil)
	return err
}
