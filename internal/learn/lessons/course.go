// Package lessons is the beginners' course: its exercises, which are the data in course.json, the
// rules by which they are judged, and each player's progress. The learner always has White.
//
// Nothing here searches with the engine or leaves anything to chance, so the same moves always get
// the same answer, and an attempt is no more than its list of moves.
package lessons

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/chessroom/chessroom/internal/words"
)

// ErrNotFound is for an id that no exercise has.
var ErrNotFound = words.Error("lesson.notFound", "there is no such exercise")

// Goal is what solves an exercise.
type Goal string

// The goals. The first three are for drills, the fourth for either, and the rest for real positions.
const (
	GoalStars     Goal = "stars"   // land on every star
	GoalTakeAll   Goal = "takeAll" // capture every black man
	GoalPrize     Goal = "prize"   // make the best capture that is safe
	GoalSafe      Goal = "safe"    // make a legal move that leaves nothing to be won
	GoalCheck     Goal = "check"
	GoalMate      Goal = "mate" // in one
	GoalStalemate Goal = "stalemate"
	GoalCastle    Goal = "castle"
	GoalEnPassant Goal = "enPassant"
	GoalWin       Goal = "win" // mate a lone king, who defends as well as can be
)

// Lesson is the exercises on one topic, easiest first.
type Lesson struct {
	ID        string     `json:"id"`
	Chapter   string     `json:"chapter"`
	Exercises []Exercise `json:"exercises"`
}

// Exercise is one task on one board. It has either a Drill or a FEN.
type Exercise struct {
	ID   string `json:"id"` // players' progress is stored under it
	Goal Goal   `json:"goal"`
	Best int    `json:"best"` // the fewest moves that solve it
	// Guide is the arrows that a first exercise shows until a move is made, in UCI.
	Guide []string `json:"guide"`

	// Drill is the first field of a FEN, for a board that needs no kings. Black stands still there,
	// but takes whatever is left to be won.
	Drill string   `json:"drill"`
	Stars []string `json:"stars"`
	Fixed []string `json:"fixed"` // the squares of white men who are only in the way

	FEN  string `json:"fen"`
	Lead string `json:"lead"` // a move that Black makes first
}

//go:embed course.json
var courseJSON []byte

var course = sync.OnceValue(func() (all []Lesson) {
	if err := json.Unmarshal(courseJSON, &all); err != nil {
		panic(fmt.Errorf("course.json: %w", err))
	}
	return all
})

// All returns the lessons in their order. The caller must not change them.
func All() []Lesson { return course() }

// Find returns the exercise with an id.
func Find(id string) (Exercise, error) {
	for _, lesson := range All() {
		for _, e := range lesson.Exercises {
			if e.ID == id {
				return e, nil
			}
		}
	}
	return Exercise{}, ErrNotFound
}

// MaxScore is the score of an exercise that is solved within its par, with no move shown.
const MaxScore = 3

// par is the most moves that get the full score. Against the computer it leaves room for the
// methods that people use, which are slower than perfect play.
func (e Exercise) par() int {
	if e.Goal == GoalWin {
		return 2 * e.Best
	}
	return e.Best
}

func (e Exercise) score(moves int, helped bool) int {
	switch {
	case moves <= e.par() && !helped:
		return MaxScore
	case moves <= 2*e.par():
		return MaxScore - 1
	default:
		return 1
	}
}
