//go:build linux

package systemtest

import (
	"fmt"
	"math"
	"slices"

	"github.com/chessroom/chessroom/internal/club/history"
	"github.com/chessroom/chessroom/internal/club/rating"
	"github.com/chessroom/chessroom/internal/dev/client"
)

// audit checks a finished cup against what its bots played.
func (k *cup) audit() {
	t, api := k.t, k.nodes[0].api()
	t.Helper()
	final := k.read()
	check(t, equal("the "+k.settings.Format+"'s status", final.Status, "finished"))

	gamesOf := map[string][]string{}
	for _, b := range final.Games() {
		what := fmt.Sprintf("%s, board %d.%d", k.settings.Format, b.Round, b.Board)
		if b.Game != "" {
			gamesOf[b.White.ID], gamesOf[b.Black.ID] = append(gamesOf[b.White.ID], b.Game), append(gamesOf[b.Black.ID], b.Game)
		}
		played, wasPlayed := k.played[placeOf(b)]
		if k.isArena() && b.Void && !wasPlayed { // It was paired as the time ran out.
			continue
		}
		check(t, equal(what+": the result", b.Result, k.resultOf(b)))
		check(t, equal(what+": the game", b.Game, played.views[0].ID))
		stored, err := api.Game(t.Context(), b.Game)
		check(t, err)
		wantMoves(t, stored, played.script...)
	}
	for _, player := range k.players {
		slices.Sort(gamesOf[player.Player.ID])
		check(t, equal("the games of "+player.Player.Name, fmt.Sprint(k.listedGames(player)), fmt.Sprint(gamesOf[player.Player.ID])))
	}
	k.auditRatings(final)
	if k.isArena() {
		k.auditArenaPoints(final)
	}
}

// listedGames returns the sorted ids of all of a player's games, whether or not a board has them.
func (k *cup) listedGames(player client.Session) (ids []string) {
	k.t.Helper()
	current, err := k.nodes[0].api().CurrentGames(k.ctx, player)
	check(k.t, err)
	ended, err := k.nodes[0].api().EndedGames(k.ctx, player)
	check(k.t, err)
	for _, game := range slices.Concat(current, ended) {
		ids = append(ids, game.ID)
	}
	slices.Sort(ids)
	return ids
}

func (k *cup) ratingOf(player client.Session) client.Rating {
	k.t.Helper()
	r, err := k.nodes[0].api().Rating(k.ctx, k.host, player.Player.ID)
	check(k.t, err)
	return r
}

// auditRatings expects each result to have been counted once, with a rating period for each round.
func (k *cup) auditRatings(final client.Tournament) {
	k.t.Helper()
	results := map[string]history.Result{"1-0": history.WhiteWins, "0-1": history.BlackWins, "1/2-1/2": history.Draw}
	ratings, games := slices.Repeat([]rating.Rating{rating.Newcomer()}, len(k.players)), make([]int, len(k.players))
	for _, round := range final.Rounds {
		var period history.Round
		before := slices.Clone(games)
		for _, b := range round.Boards {
			if result, counts := results[b.Result]; counts {
				white, black := k.index(b.White), k.index(*b.Black)
				period = append(period, history.Board{White: white, Black: black, Result: result})
				games[white]++
				games[black]++
			}
		}
		after, err := rating.Replay(ratings, history.History{Players: len(k.players), Rounds: []history.Round{period}})
		check(k.t, err)
		for i := range ratings {
			if games[i] > before[i] {
				ratings[i] = after[i]
			}
		}
	}
	for i, player := range k.players {
		want := client.Rating{Value: int(math.Round(ratings[i].Value)), Games: games[i]}
		if games[i] == 0 {
			want = client.Rating{}
		}
		check(k.t, equal("the rating of "+player.Player.Name, k.ratingOf(player), want))
	}
}

func (k *cup) auditArenaPoints(final client.Tournament) {
	k.t.Helper()
	points := map[string]float64{}
	for _, b := range final.Games() {
		if white, counts := map[string]float64{"1-0": 2, "1/2-1/2": 1, "0-1": 0}[b.Result]; counts {
			points[b.White.ID] += white
			points[b.Black.ID] += 2 - white
		}
	}
	check(k.t, equal("the arena's lines", len(final.Standings), len(k.players)))
	for _, line := range final.Standings {
		check(k.t, equal("the points of "+line.Player.Name, line.Points, points[line.Player.ID]))
	}
}

// table is the standings and ratings, with nothing that differs between two runs of one cup.
func (k *cup) table() (text string) {
	k.t.Helper()
	for _, line := range k.read().Standings {
		text += fmt.Sprintln(line.Rank, line.Player.Name, line.Points, line.Tiebreaks, k.ratingOf(k.session(line.Player)))
	}
	return text
}

// rerun holds the same cup in another club, where the host taps its results in. An arena cannot be
// held again, since who meet there depends on timing.
func (k *cup) rerun(in *club, host client.Session) *cup {
	k.t.Helper()
	settings := k.settings
	settings.OverTheBoard, settings.PauseMs = true, 0
	again := in.newCup(host, settings, len(k.players), k.seed)
	for t := again.read(); t.Status != "finished"; {
		check(k.t, again.start(t.Round+1))
		for _, b := range again.read().Games() {
			if b.Result == "" {
				t = again.must(again.ask(func(d client.Desk) (client.Tournament, error) { return d.Enter(in.ctx, b, again.resultOf(b)) }))
			}
		}
	}
	return again
}
