package main

import (
	"fmt"

	"github.com/chessroom/chessroom/internal/dev/client"
)

// storedLearning is what foundLearning left to chance.
type storedLearning struct {
	Pupil client.Session
	Game  string // in which the pupil missed a mate
	Steps string // the route for the set's puzzle that the pupil has begun
}

type dealtPuzzle struct {
	Dealt struct {
		Number int
		Puzzle struct {
			Moves []client.Move
			Stars int
			Hint  struct{ Move client.Move }
		}
	}
}

// foundLearning leaves progress in a lesson, in puzzles and in a coach's set, and a mistake to mend.
func foundLearning(c *club, coach client.Session, pages *survey) *storedLearning {
	l := &storedLearning{Pupil: c.player("Pia")}
	c.send(l.Pupil, "POST /api/v1/exercises/rookFirst", `{"moves":["e2e7"]}`)

	puzzle := decode[dealtPuzzle](c.t, c.send(l.Pupil, "POST /api/v1/practice/next", `{"theme":"mateIn1"}`)).Dealt
	step := func(field string) dealtPuzzle {
		route := fmt.Sprintf("POST /api/v1/practice/puzzles/%d/steps", puzzle.Number)
		return decode[dealtPuzzle](c.t, c.send(l.Pupil, route, fmt.Sprintf(`{"ply":%d,%s}`, len(puzzle.Puzzle.Moves), field)))
	}
	step(`"hint":1`)
	step(`"hint":2`)
	step(fmt.Sprintf(`"move":%q`, step(`"hint":3`).Dealt.Puzzle.Hint.Move.UCI))
	c.send(l.Pupil, "POST /api/v1/practice/next", `{}`)

	game := c.start(c.player("Oli"), l.Pupil, client.Settings{Name: "Missed mate"})
	game.play(0, "f2f3 e7e5 g2g4 d7d6")
	game[0].do(resign)
	l.Game = game[0].room.Game.ID
	c.review(l.Pupil, l.Game)
	progress := "/api/v1/players/" + l.Pupil.Player.ID + "/progress"
	c.awaitPage(l.Pupil, progress, `"mistakes":{"due":1,"later":0}`)
	c.send(l.Pupil, "POST /api/v1/practice/next", `{"theme":"mistakes"}`)

	made := c.send(coach, "POST /api/v1/host/sets?from=position&name=Mates", `{"fen":"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1","moves":["a1a8"]}`)
	set := "/sets/" + decode[struct{ Set struct{ ID string } }](c.t, made).Set.ID
	c.send(coach, "POST /api/v1/host"+set+"/puzzles?from=themes", `{"themes":["fork"],"count":1}`)
	c.send(coach, "PUT /api/v1/host"+set+"/sent", "")
	first := decode[struct{ PuzzleID string }](c.t, c.send(l.Pupil, "GET /api/v1"+set, "")).PuzzleID
	l.Steps = "POST /api/v1" + set + "/puzzles/" + first + "/steps"
	c.send(l.Pupil, l.Steps, `{"ply":0,"move":"a1a7"}`)

	pages.add(coach, "/api/v1/host/sets", "/api/v1/host"+set, "/api/v1/host"+set+"/grid")
	pages.add(l.Pupil, "/api/v1"+set, progress)
	return l
}

// checkLearning goes on from where foundLearning stopped.
func checkLearning(c *club, l *storedLearning) {
	mentions(c.t, c.pageAs(l.Pupil, "/api/v1/lessons"), `"id":"rookFirst","score":3`)
	mentions(c.t, string(c.send(l.Pupil, "POST /api/v1/practice/next", `{}`)), `"number":2}`)
	mentions(c.t, string(c.send(l.Pupil, "POST /api/v1/practice/next", `{"theme":"mistakes"}`)), l.Game)
	mentions(c.t, string(c.send(l.Pupil, l.Steps, `{"ply":0,"move":"a1a8"}`)), `"marks":"+."`)
}
