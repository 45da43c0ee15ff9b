// Package match plays two UCI engines against each other and says how far apart they are.
package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/dev/uciclient"
)

// Player is one of the two engines.
type Player struct {
	Command string
	Options []string // Each NAME=VALUE.
	Nodes   int64    // For each move, if not 0.
}

// Config describes a match. With no limit of time or nodes, an engine keeps to its own limits.
type Config struct {
	Players          [2]Player
	Openings         []chess.Position
	Pairs            int // Each pair of games plays one opening with both colors.
	RandomPlies      int // Played after the opening, so that repeatable engines play new games.
	Seed             uint64
	Clock, Increment time.Duration
	MoveTime         time.Duration // For each move, if not 0.
	// Adjudicate ends a game early once both engines have long agreed that it is won or dead.
	Adjudicate bool
}

// Run plays the match and calls report after each game. An engine that crashes, moves illegally or
// oversteps its time loses that game, and is restarted. Run returns the tally so far with any error.
func Run(ctx context.Context, cfg Config, report func(Game, *Tally)) (*Tally, error) {
	tally := new(Tally)
	if len(cfg.Openings) == 0 {
		return tally, errors.New("there are no openings")
	}
	t := table{Config: cfg}
	defer t.closeEngines()
	random := rand.New(rand.NewPCG(cfg.Seed, 0))
	for pair := range cfg.Pairs {
		start := randomise(cfg.Openings[pair%len(cfg.Openings)], cfg.RandomPlies, random)
		for firstPlays := chess.White; firstPlays <= chess.Black; firstPlays++ {
			if err := t.prepareEngines(ctx); err != nil {
				return tally, err
			}
			game := t.play(start, firstPlays)
			if ctx.Err() != nil {
				return tally, ctx.Err()
			}
			if game.Forfeit {
				t.closeEngines()
			}
			tally.add(game)
			report(game, tally)
		}
	}
	return tally, nil
}

// randomise plays random quiet moves to squares that no enemy attacks, which seldom decide a game.
func randomise(p chess.Position, plies int, random *rand.Rand) chess.Position {
	for range plies {
		var safe []chess.Move
		for _, m := range p.AppendQuietMoves(nil) {
			if next := p.Play(m); !next.InCheck() && p.Attackers(m.To(), p.Occupied())&p.ByColor(next.Turn()) == 0 {
				safe = append(safe, m)
			}
		}
		if len(safe) > 0 {
			p.Apply(safe[random.IntN(len(safe))])
		}
	}
	return p
}

// table is a match under way.
type table struct {
	Config
	engines [2]*uciclient.Engine
}

func (t *table) prepareEngines(ctx context.Context) (err error) {
	for i, player := range t.Players {
		if t.engines[i] == nil {
			if t.engines[i], err = uciclient.Start(ctx, player.Command, player.Options); err != nil {
				return err
			}
		}
		if err = t.engines[i].NewGame(); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) closeEngines() {
	for i, engine := range t.engines {
		if engine != nil {
			engine.Close()
			t.engines[i] = nil
		}
	}
}
