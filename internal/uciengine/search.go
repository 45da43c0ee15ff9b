package uciengine

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/searchpool"
)

// slowestNode turns a limit of nodes into one of time, for a program that counts few nodes or none.
const slowestNode = 5 * time.Microsecond

// search returns ctx's error only if the process is fit for another search.
func (p *process) search(ctx context.Context, game *chess.Game, opts ai.Options) (ai.Result, error) {
	root := game.Position()
	r := &report{root: *root, started: time.Now(), wanted: 1, progress: opts.Progress}
	if p.offers(optionMultiPV) {
		r.wanted = max(1, min(opts.MultiPV, len(root.LegalMoves())))
	}
	// Waiting for readyok also passes over whatever the last search left behind.
	settings := p.setting(optionChess960, root.Variant() == chess.Chess960) + p.setting(optionMultiPV, r.wanted)
	if err := p.ask(settings+"isready", "readyok", p.patience, nil); err != nil {
		return ai.Result{}, err
	}

	limit := cmp.Or(opts.MoveTime, searchpool.MaxThink)
	if opts.Nodes > 0 {
		limit = min(limit, time.Duration(opts.Nodes)*slowestNode)
	}
	if err := p.send(positionCommand(game) + "\n" + goCommand(root, opts, limit)); err != nil {
		return ai.Result{}, err
	}
	best, err := p.follow(ctx, r, limit)
	if err != nil {
		return ai.Result{}, err
	}
	if ctx.Err() != nil && !r.hasScore() {
		return ai.Result{}, ctx.Err()
	}
	return r.conclude(best)
}

// follow reads a search's output up to its bestmove, and returns that move. The program is told to
// stop when ctx ends, when it overruns its time, or when it is slow to show a first line.
func (p *process) follow(ctx context.Context, r *report, limit time.Duration) (best string, err error) {
	interrupted, overrun, mute := ctx.Done(), time.After(limit+p.patience/4), time.After(p.patience)
	var hung <-chan time.Time
	for {
		select {
		case words, open := <-p.lines:
			switch {
			case !open:
				return "", errExited
			case words[0] == "bestmove":
				return append(words, "")[1], nil
			case words[0] == "info":
				if err := r.hear(words[1:]); err != nil {
					return "", err
				}
				if r.hasScore() {
					mute = nil
				}
			}
			continue
		case <-hung:
			return "", errSilent
		case <-interrupted:
		case <-overrun:
		case <-mute:
		}
		interrupted, overrun, mute, hung = nil, nil, nil, time.After(p.patience)
		if err := p.send("stop"); err != nil {
			return "", err
		}
	}
}

// positionCommand gives only the moves that a repetition could undo, and so never a null move.
func positionCommand(game *chess.Game) string {
	p := game.Start()
	from, moves := p, ""
	for _, m := range game.Moves() {
		moves += " " + p.UCI(m)
		if p.Apply(m); p.HalfMoveClock() == 0 || m == chess.NullMove {
			from, moves = p, ""
		}
	}
	if moves != "" {
		moves = " moves" + moves
	}
	return "position fen " + from.FEN() + moves
}

func goCommand(root *chess.Position, opts ai.Options, limit time.Duration) string {
	var command strings.Builder
	fmt.Fprint(&command, "go movetime ", max(1, limit.Milliseconds()))
	if opts.Nodes > 0 {
		fmt.Fprint(&command, " nodes ", opts.Nodes)
	}
	if len(opts.Moves) > 0 {
		command.WriteString(" searchmoves")
	}
	for _, m := range opts.Moves {
		command.WriteString(" " + root.UCI(m))
	}
	return command.String()
}
