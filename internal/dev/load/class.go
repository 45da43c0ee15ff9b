package load

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/client"
)

// Class is a scene in which both players of each game press Review at once, while others play the
// computer, at each level in turn, or step through a game on the analysis board.
type Class struct {
	Games, Plies      int
	Computers, Boards int
	Think             time.Duration // before a person's move, or their next step on a board
}

// UsualClass has thirty pupils.
var UsualClass = Class{Games: 15, Plies: 80, Computers: 10, Boards: 5, Think: 5 * time.Second}

const classLimit = 30 * time.Minute

// timings is safe for concurrent use.
type timings struct {
	mu   sync.Mutex
	took []time.Duration
}

func (t *timings) since(start time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.took = append(t.took, time.Since(start))
}

func (t *timings) String() string {
	if len(t.took) == 0 {
		return "none"
	}
	median, _, most := percentiles(t.took)
	return fmt.Sprintf("%d, median %s, longest %s", len(t.took), millis(median), millis(most))
}

// lesson is one run of a Class.
type lesson struct {
	Class
	client *client.Client

	firstWords, reviews, refusals timings // of the pupils who review
	moves, replies                timings // in games against the computer
	firstLines, unanswered        timings // on the boards
}

// Reviews plays the scene on each server.
func (b Bench) Reviews(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, classLimit)
	defer cancel()
	games := make([][]string, b.Class.Games)
	for i := range games {
		games[i] = clubGame(ctx, i, b.Class.Plies)
	}
	for _, server := range b.Servers {
		l := &lesson{Class: b.Class}
		var usage Usage
		err := server.Stage(ctx, func(to Target) (err error) {
			usage, err = l.run(ctx, to, games)
			return err
		})
		if err == nil && len(l.reviews.took) == 0 {
			err = errors.New("every review was refused")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", server.Name, err)
		}
		fmt.Fprintf(b.Out, "  first word to a pupil: %v\n  a person's move: %v\n  the computer's reply: %v\n  a board's first line: %v; %d got none\n",
			&l.firstWords, &l.moves, &l.replies, &l.firstLines, len(l.unanswered.took))
		b.conclude(server, "first review after %.1f s, last after %.1f s, %d of %d pupils refused; %.0f s of CPU, %.0f MB",
			slices.Min(l.reviews.took).Seconds(), slices.Max(l.reviews.took).Seconds(), len(l.refusals.took), 2*len(games),
			usage.CPU.Seconds(), usage.PeakBytes/1e6)
	}
	return nil
}

// clubGame returns a game between middling players that is not over at its end. Random moves would
// all be blunders.
func clubGame(ctx context.Context, number, plies int) (moves []string) {
	const level = 5
	engine := ai.New(1)
	for seed := uint64(number+1) << 32; ; seed++ {
		for game := chess.NewGame(chess.Start()); game.Ending() == chess.Ongoing; {
			if len(moves) == plies {
				return moves
			}
			found, _ := engine.Search(ctx, game, ai.Options{Level: level, Book: true, Seed: seed}) // The game is not over.
			moves = append(moves, game.Position().UCI(found.Move))
			game.Play(found.Move)
		}
		moves = nil
	}
}

func (l *lesson) run(ctx context.Context, to Target, games [][]string) (Usage, error) {
	l.client = to.Client
	ids := make([]string, len(games))
	if err := inParallel(ctx, len(games), len(games), func(ctx context.Context, i int) (err error) {
		ids[i], err = playAndResign(ctx, to, games[i])
		return err
	}); err != nil {
		return Usage{}, fmt.Errorf("playing the games: %w", err)
	}

	ctx, dismiss := context.WithCancel(ctx)
	defer dismiss()
	var others errgroup.Group
	for i := range l.Computers {
		opponent := opponent{level: 1 + i%strongestLevel, think: l.Think, moved: l.moves.since, replied: l.replies.since}
		others.Go(func() error { return opponent.keepPlaying(ctx, l.client, i) })
	}
	for i := range l.Boards {
		others.Go(func() error { return l.analyse(ctx, games[i%len(games)]) })
	}
	usage, err := meter(ctx, to, func() error {
		return inParallel(ctx, 2*len(ids), 2*len(ids), func(ctx context.Context, i int) error { return l.review(ctx, ids[i/2]) })
	})
	dismiss()
	return usage, errors.Join(err, others.Wait())
}

// playAndResign returns the game's id.
func playAndResign(ctx context.Context, to Target, moves []string) (string, error) {
	t := new(table)
	defer t.close()
	if err := t.seat(ctx, to); err != nil {
		return "", err
	}
	for ply := range len(moves) + 1 {
		command := client.Command{Type: "resign", ID: uuid.NewString()}
		if ply < len(moves) {
			command = client.MoveCommand(command.ID, moves[ply], ply)
		}
		socket := t.links[ply%2].(*client.Socket)
		err := socket.Send(command)
		for m := (client.Message{}); err == nil && m.ID != command.ID; {
			if m, err = socket.Next(); err == nil {
				err = m.Err()
			}
		}
		if err != nil {
			return "", err
		}
	}
	room, err := to.Client.Room(ctx, t.name)
	return room.Game.ID, err
}

func (l *lesson) review(ctx context.Context, game string) error {
	pupil, err := l.client.NewSession(ctx, "Load test")
	if err != nil {
		return err
	}
	asked, last := time.Now(), ""
	err = l.client.Stream(ctx, pupil, http.MethodPost, "/api/v1/games/"+game+"/review", func(line client.Line) {
		if last == "" {
			l.firstWords.since(asked)
		}
		last = line.Type
	})
	switch {
	case client.Code(err) != "":
		l.refusals.since(asked)
	case err != nil || last != "review":
		return errors.Join(errors.New("a review broke off"), err)
	default:
		l.reviews.since(asked)
	}
	return nil
}

// analyse steps through a game, round and round, until ctx ends.
func (l *lesson) analyse(ctx context.Context, moves []string) error {
	pupil, err := l.client.NewSession(ctx, "Load test")
	for ply := 0; err == nil && ctx.Err() == nil; ply = (ply + 1) % len(moves) {
		looking, stepOn := context.WithTimeout(ctx, l.Think)
		asked, answered := time.Now(), false
		path := "/api/v1/analysis?moves=" + url.QueryEscape(strings.Join(moves[:ply], " "))
		// A refusal, like silence, leaves the board unanswered.
		_ = l.client.Stream(looking, pupil, http.MethodGet, path, func(client.Line) {
			if !answered {
				l.firstLines.since(asked)
			}
			answered = true
		})
		<-looking.Done()
		if stepOn(); !answered && ctx.Err() == nil {
			l.unanswered.since(asked)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}
