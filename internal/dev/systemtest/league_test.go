package systemtest

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// classBot is the file that docs/bots.md gives a class.
const classBot = "../../../server/internal/bots/bot.py"

// loadedDice runs the program that it is given, with no chance in its choices: each game is the
// fool's mate. A second move waits until standard input is closed, and then kills a bot called Crasher.
const loadedDice = `
import os, random, runpy, sys
name, sys.argv = sys.argv[1], sys.argv[2:]
def choice(legal):
    move = next(move for move in ["f2f3", "e7e5", "d8h4", "g2g4"] if move in legal)
    if move in ["g2g4", "d8h4"]:
        os.read(0, 1)
        if name == "Crasher":
            os._exit(1)
    return move
random.choice = choice
runpy.run_path(sys.argv[0])`

// runBot makes a bot for its owner, and returns once the class's program is online as it.
func runBot(t *testing.T, n *node, owner client.Session, name string, stdin *os.File) client.Bot {
	bot, err := n.api().MakeBot(t.Context(), owner, name)
	check(t, err)
	python := exec.CommandContext(t.Context(), "python3", "-I", "-c", loadedDice, name, classBot, n.api().Home(), bot.Token)
	python.Env, python.Stdin = append(os.Environ(), "no_proxy=*"), stdin
	check(t, python.Start())
	t.Cleanup(func() { _ = python.Wait() }) // The test's context has killed it.
	awaitBotOf(t, n, owner)
	return bot
}

func awaitBotOf(t *testing.T, n *node, owner client.Session) {
	eventually(t, "a bot to be online", func() error {
		own, err := n.api().Bots(t.Context(), owner)
		return errors.Join(err, equal("online", len(own) == 1 && own[0].Online, true))
	})
}

func TestALeagueOfTheClassBotOutlastsACrashAndARestart(t *testing.T) {
	t.Parallel()
	ctx, n := t.Context(), startNode(t, newSQLite(t), "--grace", "5s")
	n.flags[1] = strings.TrimPrefix(n.api().Home(), "http://") // The bots know one address.
	teacher := n.newSession("Teacher")
	league, err := n.api().CreateTournament(ctx, teacher, client.TournamentSettings{
		ID: uuid.NewString(), Name: "League", Format: "roundRobin", PauseMs: 1,
	})
	check(t, err)
	id := league.ID

	held, release, err := os.Pipe()
	check(t, err)
	defer held.Close()
	var crasher client.Bot
	var itsOwner client.Session
	for _, name := range []string{"Ada", "Bleep", "Робот", "Crasher"} {
		itsOwner = n.newSession("Pupil")
		crasher = runBot(t, n, itsOwner, name, held)
		_, err := n.api().Desk(itsOwner, id).Add(ctx, []client.Session{{Player: client.Player{ID: crasher.ID}}})
		check(t, err)
	}
	_, err = n.api().Desk(teacher, id).StartRound(ctx, 1)
	check(t, err)
	for board := range 2 {
		eventually(t, "a game to be under way", func() error {
			if league, err = n.api().Desk(teacher, id).Read(ctx); err != nil {
				return err
			}
			game, err := n.api().Game(ctx, league.Games()[board].Game)
			return errors.Join(err, equal("its moves", len(game.Moves), 2))
		})
	}
	n.restart()
	awaitBotOf(t, n, itsOwner)
	check(t, release.Close())

	for round := 1; round <= 3; round++ {
		eventually(t, "the round to end", func() error {
			league, err = n.api().Desk(teacher, id).Read(ctx)
			return errors.Join(err, equal("it has ended", league.Round > round || league.Status == "finished", true))
		})
	}
	check(t, equal("the games", len(league.Games()), 6))
	for _, board := range league.Games() {
		game, err := n.api().Game(ctx, board.Game)
		check(t, err)
		hasCrasher := board.White.ID == crasher.ID || board.Black.ID == crasher.ID
		check(t, equal("a game ended by "+game.Result.Reason+" is the crasher's", hasCrasher, game.Result.Reason != "checkmate"))
	}
	for _, standing := range league.Standings {
		check(t, equal(standing.Player.Name+" has points", standing.Points > 0, standing.Player.ID != crasher.ID))
	}
	mishaps, err := n.api().Mishaps(ctx, itsOwner, crasher.ID)
	check(t, err)
	var told []string
	for _, mishap := range mishaps {
		told = append(told, mishap.Kind)
	}
	check(t, equal("what its owner is told", strings.Join(told, " "), "neverMoved neverMoved disconnected"))
}
