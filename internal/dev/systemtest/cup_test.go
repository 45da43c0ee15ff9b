//go:build linux

package systemtest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/chessroom/chessroom/internal/dev/client"
	"github.com/chessroom/chessroom/internal/dev/randomgame"
)

// stalemate is Sam Loyd's, the shortest known.
var stalemate = strings.Fields("e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6")

// cup is a rated tournament, with a host and players who keep trying through any faults.
type cup struct {
	*club
	settings client.TournamentSettings
	host     client.Session
	players  []client.Session
	seed     uint64 // of its results

	mu     sync.Mutex
	played map[place]playedGame
}

type place struct{ round, board int }

func placeOf(b client.Board) place { return place{b.Round, b.Board} }

// newCup enters new players, whose names give their start order.
func (c *club) newCup(host client.Session, settings client.TournamentSettings, players int, seed uint64) *cup {
	c.t.Helper()
	settings.ID, settings.Name, settings.Rated = uuid.NewString(), settings.Format, true
	settings.Clock = &client.TimeControl{InitialMs: 600_000}
	k := &cup{club: c, settings: settings, host: host, seed: seed, played: map[place]playedGame{}}
	for i := range players {
		k.players = append(k.players, c.nodes[0].newSession(fmt.Sprintf("Player %02d", i)))
	}
	_, err := c.nodes[0].api().CreateTournament(c.ctx, host, settings)
	check(c.t, err)
	_, err = k.ask(func(d client.Desk) (client.Tournament, error) { return d.Add(c.ctx, k.players) })
	check(c.t, err)
	return k
}

func (k *cup) isArena() bool { return k.settings.Format == "arena" }

func (k *cup) session(p client.Player) client.Session {
	return k.players[k.index(p)]
}

func (k *cup) index(p client.Player) int {
	return slices.IndexFunc(k.players, func(s client.Session) bool { return s.Player.ID == p.ID })
}

// ask sends the host's request to each node in turn until it is answered.
func (k *cup) ask(request func(client.Desk) (client.Tournament, error)) (t client.Tournament, err error) {
	for try := int(k.requests.Add(1)); ; try++ {
		err = errDisconnected
		if api := k.nodes[try%len(k.nodes)].api(); api != nil {
			t, err = request(api.Desk(k.host, k.settings.ID))
		}
		if !transient(err) || k.ctx.Err() != nil {
			return t, err
		}
		time.Sleep(retryPause)
	}
}

// await reads the tournament until it is as wanted.
func (k *cup) await(what string, holds func(client.Tournament) bool) (client.Tournament, error) {
	for deadline := time.Now().Add(patience); ; time.Sleep(retryPause) {
		t, err := k.ask(func(d client.Desk) (client.Tournament, error) { return d.Read(k.ctx) })
		if err == nil && holds(t) {
			return t, nil
		}
		if err != nil || time.Now().After(deadline) {
			return t, errors.Join(fmt.Errorf("the %s waited in vain for %s: %+v", k.settings.Format, what, t), err, context.Cause(k.ctx))
		}
	}
}

// must is for the test's own goroutine.
func (k *cup) must(t client.Tournament, err error) client.Tournament {
	k.t.Helper()
	check(k.t, err)
	return t
}

func (k *cup) read() client.Tournament {
	k.t.Helper()
	return k.must(k.await("an answer", func(client.Tournament) bool { return true }))
}

// start asks twice at once, as two organisers might.
func (k *cup) start(round int) error {
	var both errgroup.Group
	for range 2 {
		both.Go(func() error {
			_, err := k.ask(func(d client.Desk) (client.Tournament, error) { return d.StartRound(k.ctx, round) })
			return err
		})
	}
	return both.Wait()
}

// awaitRooms returns the boards of a round that have not been played, once all have their rooms.
func (k *cup) awaitRooms(round int) (boards []client.Board, err error) {
	_, err = k.await(fmt.Sprint("the rooms of round ", round), func(t client.Tournament) bool {
		boards = slices.DeleteFunc(t.Games(), func(b client.Board) bool {
			_, played := k.played[placeOf(b)]
			return played || b.Round != round
		})
		return len(boards) > 0 && !slices.ContainsFunc(boards, func(b client.Board) bool { return b.Room == "" })
	})
	return boards, err
}

func (k *cup) awaitResults(round int) (client.Tournament, error) {
	return k.await(fmt.Sprint("the results of round ", round), func(t client.Tournament) bool { return t.Round > round || t.OpenBoards == 0 })
}

// resultOf depends on who meet and when, and not on their colours, which a tournament draws by lot.
func (k *cup) resultOf(b client.Board) string {
	white, black := k.index(b.White), k.index(*b.Black)
	meeting := uint64(b.Round<<16 | min(white, black)<<8 | max(white, black))
	switch lot := rand.New(rand.NewPCG(k.seed, meeting)).IntN(5); {
	case lot == 0:
		return "1/2-1/2"
	case lot%2 == 0 == (white < black):
		return "1-0"
	default:
		return "0-1"
	}
}

// play has bots play a board to its result. They call beforeEnd, unless it is nil.
func (k *cup) play(b client.Board, beforeEnd func()) error {
	random := rand.New(rand.NewPCG(k.seed, uint64(b.Round<<16|b.Board)))
	game := playedGame{room: b.Room, script: stalemate}
	if plies, decisive := map[string]int{"0-1": 2, "1-0": 3}[k.resultOf(b)]; decisive { // The side to move resigns.
		game.script = randomgame.Moves(random.Uint64(), plies)
	}
	err := k.playScript(&game, [2]client.Session{k.session(b.White), k.session(*b.Black)}, random, beforeEnd)
	k.mu.Lock()
	defer k.mu.Unlock()
	k.played[placeOf(b)] = game
	return err
}

// playAll plays boards at once, except that the first ends last, after a call of beforeLast.
func (k *cup) playAll(boards []client.Board, beforeLast func()) error {
	var others errgroup.Group
	for _, b := range boards[1:] {
		others.Go(func() error { return k.play(b, nil) })
	}
	err := k.play(boards[0], func() {
		if others.Wait() == nil && beforeLast != nil {
			beforeLast()
		}
	})
	return errors.Join(err, others.Wait())
}

// attend keeps the tournament's page open for every player, as an arena demands, until leave is called.
func (k *cup) attend() (leave func()) {
	ctx, cancel := context.WithCancel(k.ctx)
	var pages sync.WaitGroup
	for i, player := range k.players {
		pages.Go(func() {
			for try := i; ctx.Err() == nil; try++ {
				if api := k.nodes[try%len(k.nodes)].api(); api != nil {
					keepOpen(ctx, api.Desk(player, k.settings.ID))
				}
				time.Sleep(retryPause)
			}
		})
	}
	return func() {
		cancel()
		pages.Wait()
	}
}

func keepOpen(ctx context.Context, page client.Desk) {
	socket, err := page.Watch(ctx)
	if err != nil {
		return
	}
	defer socket.Close()
	defer context.AfterFunc(ctx, socket.Close)()
	for err == nil {
		_, err = socket.Read()
	}
}
