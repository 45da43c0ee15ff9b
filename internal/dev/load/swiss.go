package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// swiss is a tournament whose players all have its page open.
type swiss struct {
	*club
	desk    client.Desk
	pages   []*page
	readers sync.WaitGroup
}

// page is a player's socket to the tournament.
type page struct {
	player client.Session
	socket *client.Socket
	boards chan client.Board // each of theirs, once it has a room; closed with the socket
}

func (c *club) openSwiss(ctx context.Context) (*swiss, error) {
	id, err := c.organise(ctx, client.TournamentSettings{Format: "swiss", Rounds: swissRounds + 1, Clock: clock}, c.players)
	if err != nil {
		return nil, err
	}
	s := &swiss{club: c, desk: c.Client.Desk(c.host, id)}
	for _, player := range c.players {
		socket, err := c.Client.Desk(player, id).Watch(ctx)
		if err != nil {
			s.close()
			return nil, err
		}
		p := &page{player, socket, make(chan client.Board, swissRounds)}
		s.pages = append(s.pages, p)
		s.readers.Go(p.read)
	}
	return s, nil
}

func (s *swiss) close() {
	for _, p := range s.pages {
		p.socket.Close()
	}
	s.readers.Wait()
}

func (p *page) read() {
	defer close(p.boards)
	for told := 0; ; {
		m, err := p.socket.Next()
		if err != nil {
			return
		}
		if m.Tournament != nil && len(m.Tournament.You.Boards) > told && m.Tournament.You.Boards[told].Room != "" {
			p.boards <- m.Tournament.You.Boards[told]
			told++
		}
	}
}

// seat is a player at their board.
type seat struct {
	board  client.Board
	white  bool
	socket *client.Socket
}

// playRound returns the time from the organiser's request until every player has been told of their
// room, has gone there, and sees the game running. It then plays the games out.
func (s *swiss) playRound(ctx context.Context, round int) (time.Duration, error) {
	seats := make([]seat, len(s.pages))
	defer func() {
		for _, seat := range seats {
			if seat.socket != nil {
				seat.socket.Close()
			}
		}
	}()
	began := time.Now()
	if _, err := s.desk.StartRound(ctx, round); err != nil {
		return 0, err
	}
	if err := inParallel(ctx, len(seats), len(seats), func(ctx context.Context, i int) error {
		return seats[i].take(ctx, s.Client, s.pages[i])
	}); err != nil {
		return 0, err
	}
	wait := time.Since(began)
	if err := inParallel(ctx, len(seats), len(seats), func(ctx context.Context, i int) error { return seats[i].play(ctx) }); err != nil {
		return 0, err
	}
	return wait, s.awaitResults(ctx)
}

// awaitResults waits for the tournament to copy the results, a moment after the games have ended.
func (s *swiss) awaitResults(ctx context.Context) error {
	for tick := time.Tick(10 * time.Millisecond); ; <-tick {
		if t, err := s.desk.Read(ctx); err != nil || t.OpenBoards == 0 {
			return err
		}
	}
}

func (s *seat) take(ctx context.Context, api *client.Client, p *page) (err error) {
	select {
	case s.board = <-p.boards:
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.board.Room == "" {
		return fmt.Errorf("%s lost the tournament's socket", p.player.Player.Name)
	}
	s.white = s.board.White.ID == p.player.Player.ID
	if s.socket, err = api.Join(ctx, p.player, s.board.Room); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, s.socket.Close)()
	return awaitStart(s.socket)
}

// play makes the fewest moves with which a game counts, and has one side resign.
func (s *seat) play(ctx context.Context) error {
	defer context.AfterFunc(ctx, s.socket.Close)()
	whiteLoses := rand.New(rand.NewPCG(uint64(s.board.Round), uint64(s.board.Board))).IntN(2) == 0
	for plies, acted := 0, -1; ; {
		var err error
		switch {
		case plies == acted:
		case plies < 2 && s.white == (plies == 0):
			err = s.socket.Send(client.MoveCommand("move", []string{"e2e4", "e7e5"}[plies], plies))
		case plies == 2 && s.white == whiteLoses:
			err = s.socket.Send(client.Command{Type: "resign", ID: "resign"})
		}
		if acted = plies; err != nil {
			return err
		}
		switch m, err := s.socket.Next(); {
		case err != nil:
			return err
		case m.Type == "error" || m.Type == "room" && m.Room.Game.Result != nil:
			return m.Err()
		case m.Type == "room":
			plies = len(m.Room.Game.Moves)
		case m.Type == "move":
			plies = m.Ply
		}
	}
}
