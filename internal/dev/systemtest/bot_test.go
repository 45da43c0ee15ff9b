//go:build linux

package systemtest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// bot plays one side of a scripted game through any faults, as a good client does: it reconnects,
// to any node, and sends its last command again. It fails on anything that a server must not do.
type bot struct {
	club    *club
	random  *rand.Rand
	session client.Session
	side    int // 0 is White
	room    string
	script  []string
	// beforeEnd, if set, is called before the bot first sends the command that ends the game.
	beforeEnd func()

	view     client.Room
	last     client.Command // the latest command sent
	answered bool           // whether last has its answer
	// promised is how many plies the bot has been told are stored, by an ok or by a broadcast.
	promised int
}

var errDisconnected = errors.New("disconnected")

const retryPause = 25 * time.Millisecond

// play returns once the game is over and the bot's last command has been answered.
func (b *bot) play(ctx context.Context) error {
	for b.answered = true; ; time.Sleep(retryPause) {
		err := b.visit(ctx)
		if err == nil {
			return nil
		}
		if !errors.Is(err, errDisconnected) || ctx.Err() != nil {
			return fmt.Errorf("%s, side %d, at ply %d after %+v (answered: %t): %w",
				b.room, b.side, len(b.view.Game.Moves), b.last, b.answered, errors.Join(err, context.Cause(ctx)))
		}
	}
}

// visit plays for as long as one connection lasts.
func (b *bot) visit(ctx context.Context) error {
	api := b.club.anyNode(b.random)
	if api == nil {
		return errDisconnected
	}
	socket, err := api.Join(ctx, b.session, b.room)
	if transient(err) {
		return fmt.Errorf("%w: %w", errDisconnected, err)
	} else if err != nil {
		return err
	}
	defer socket.Close()
	defer context.AfterFunc(ctx, socket.Close)()

	// An ok may come ahead of its broadcast, but not ahead of a later connection's room.
	floor := b.promised
	b.view = client.Room{}
	for first := true; b.view.Game.Result == nil || !b.answered; first = false {
		m, err := socket.Next()
		if err != nil {
			return fmt.Errorf("%w: %w", errDisconnected, err)
		}
		if b.view, err = b.view.Follow(m); err != nil {
			return err
		}
		if floor, err = b.audit(floor); err != nil {
			return err
		}
		again, err := b.hear(m)
		if err != nil {
			return err
		}
		// Even an answered command is sent again on a new connection: it must change nothing.
		if send := again || first && b.last.ID != "" || b.advance(); send {
			b.answered = false
			if err := socket.Send(b.last); err != nil {
				return fmt.Errorf("%w: %w", errDisconnected, err)
			}
		}
	}
	return nil
}

// audit checks that the view is the script's first plies, and no fewer than floor of them. It
// returns the new floor.
func (b *bot) audit(floor int) (int, error) {
	moves := b.view.Game.UCI()
	if len(moves) > len(b.script) || !slices.Equal(moves, b.script[:len(moves)]) {
		return 0, fmt.Errorf("the game has %v, which does not begin %v", moves, b.script)
	}
	if len(moves) < floor {
		return 0, fmt.Errorf("a move was lost: the game had %d plies and now has %d", floor, len(moves))
	}
	b.promised = max(b.promised, len(moves))
	return len(moves), nil
}

// hear takes in the answer to the last command, and reports whether to send that again.
func (b *bot) hear(m client.Message) (again bool, err error) {
	if m.Type != "ok" && m.Type != "error" || m.ID != b.last.ID {
		return false, nil
	}
	if m.Code == "unavailable" {
		time.Sleep(retryPause)
		return true, nil
	}
	b.answered = true
	if m.Type == "ok" && b.last.Type == "move" {
		b.promised = max(b.promised, *b.last.Ply+1)
		b.club.acknowledged.Add(1)
	}
	return false, m.Err()
}

// advance makes last the command that the view calls for, and reports whether that is a new one.
func (b *bot) advance() bool {
	var next client.Command
	switch ply := len(b.view.Game.Moves); {
	case !b.answered:
		return false
	case b.view.Status == "waiting" && b.side == 1:
		next = client.Command{Type: "sit", ID: "sit"}
	case b.view.Status != "playing" || ply%2 != b.side:
		return false
	case ply < len(b.script):
		next = client.MoveCommand(fmt.Sprint("move ", ply), b.script[ply], ply)
	case len(b.view.Game.Legal) == 0: // The script has ended the game.
		return false
	default:
		next = client.Command{Type: "resign", ID: "resign"}
	}
	if next.ID == b.last.ID {
		return false
	}
	time.Sleep(time.Duration(b.random.Int64N(int64(longestThought))))
	if b.beforeEnd != nil && (next.Type == "resign" || next.UCI == stalemate[len(stalemate)-1]) {
		b.beforeEnd()
	}
	b.last = next
	return true
}

// transient reports whether err is no answer at all, or one that invites another try.
func transient(err error) bool {
	refusal, answered := errors.AsType[*client.Error](err)
	return err != nil && (!answered || refusal.Code == "unavailable")
}
