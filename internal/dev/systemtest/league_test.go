package systemtest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// classBot is the file that docs/bots.md gives a class.
const classBot = "../../../server/internal/bots/bot.py"

// crashingBot is the class's, but dies at its second move.
func crashingBot(t *testing.T) string {
	source, err := os.ReadFile(classBot)
	check(t, err)
	const choice = "random.choice(legal_moves)"
	check(t, equal("the bot's choices", strings.Count(string(source), choice), 1))
	crashing := strings.Replace(string(source), choice, choice+` if fen.endswith(" 1") else __import__("os")._exit(1)`, 1)
	path := filepath.Join(t.TempDir(), "bot.py")
	check(t, os.WriteFile(path, []byte(crashing), 0o600))
	return path
}

// runBot makes a bot for its owner, and returns once the program is online as it.
func runBot(t *testing.T, n *node, owner client.Session, name, program string) client.Bot {
	bot, err := n.api().MakeBot(t.Context(), owner, name)
	check(t, err)
	python := exec.CommandContext(t.Context(), "python3", "-I", program, n.api().Home(), bot.Token)
	python.Env = append(os.Environ(), "no_proxy=*")
	check(t, python.Start())
	t.Cleanup(func() { _ = python.Wait() }) // The test's context has killed it.
	eventually(t, name+" to be online", func() error {
		own, err := n.api().Bots(t.Context(), owner)
		return errors.Join(err, equal("online", len(own) == 1 && own[0].Online, true))
	})
	return bot
}

func TestALeagueOfTheClassBotOutlastsACrashAndARestart(t *testing.T) {
	t.Parallel()
	ctx, n := t.Context(), startNode(t, newSQLite(t), "--grace", "5s")
	n.flags[1] = strings.TrimPrefix(n.api().Home(), "http://") // The bots know one address.
	teacher := n.newSession("Teacher")
	league, err := n.api().CreateTournament(ctx, teacher, client.TournamentSettings{
		ID: uuid.NewString(), Name: "League", Format: "roundRobin", PauseMs: 1000,
	})
	check(t, err)
	id := league.ID

	var crasher client.Bot
	var itsOwner client.Session
	for i, program := range []string{classBot, classBot, classBot, crashingBot(t)} {
		itsOwner = n.newSession("Pupil")
		crasher = runBot(t, n, itsOwner, []string{"Ada", "Bleep", "Робот", "Crasher"}[i], program)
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
			return errors.Join(err, equal("both have moved", len(game.Moves) >= 2, true))
		})
	}
	n.restart()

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
		heldUp := slices.Contains([]string{"abandoned", "forfeit", "timeout"}, game.Result.Reason)
		check(t, equal("a game ended by "+game.Result.Reason, heldUp, board.White.ID == crasher.ID || board.Black.ID == crasher.ID))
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
