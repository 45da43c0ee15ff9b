// Package lessons is the API of the beginners' course. Anyone may work through it, and a player's
// scores are kept. It runs no search, so a host's engineHelp does not touch it.
package lessons

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/learn/lessons"
	"github.com/chessroom/chessroom/server/internal/web"
)

// API answers the routes.
type API struct {
	Front   *web.Front
	Records *lessons.Records
}

// Mount adds the routes.
func (a API) Mount(r web.Routes) {
	r.API.GET("/lessons", web.Handle(a.getCourse))
	r.API.POST("/exercises/:id", web.Handle(a.play))
}

func (a API) getCourse(c *gin.Context) error {
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (course Course, err error) {
		var scores map[string]int
		if player := web.PlayerOf(c); player != "" {
			scores, err = a.Records.Scores(ctx, player)
		}
		for _, lesson := range lessons.All() {
			line := LessonLine{ID: lesson.ID, Chapter: lesson.Chapter}
			for _, e := range lesson.Exercises {
				line.Exercises = append(line.Exercises, ExerciseLine{ID: e.ID, Score: scores[e.ID]})
			}
			course.Lessons = append(course.Lessons, line)
		}
		return course, err
	})
}

func (a API) play(c *gin.Context) error {
	exercise, err := lessons.Find(web.PathParam(c, "id"))
	if err != nil {
		return err
	}
	var attempt ExerciseAttempt
	if err := web.ReadJSON(c, &attempt); err != nil {
		return err
	}
	exercise.Prepare()
	var scene lessons.Scene
	err = a.Front.Gate.Run(c, func(*web.Answer) (err error) {
		scene, err = exercise.Play(attempt.Moves, attempt.Helped)
		return err
	})
	if err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (lessons.Scene, error) {
		if player := web.PlayerOf(c); player != "" && scene.Score > 0 {
			return scene, a.Records.Note(ctx, player, exercise.ID, scene.Score)
		}
		return scene, nil
	})
}
