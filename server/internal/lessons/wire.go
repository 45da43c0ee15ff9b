package lessons

// Course is the lessons in their order, with the caller's scores.
type Course struct {
	Lessons []LessonLine `json:"lessons"`
}

// LessonLine is one lesson of a Course.
type LessonLine struct {
	ID        string         `json:"id"`
	Chapter   string         `json:"chapter"`
	Exercises []ExerciseLine `json:"exercises"`
}

// ExerciseLine is one exercise of a lesson.
type ExerciseLine struct {
	ID    string `json:"id"`
	Score int    `json:"score"` // the caller's best, or 0
}

// ExerciseAttempt is all of the learner's moves so far. With none it asks how the exercise begins.
type ExerciseAttempt struct {
	Moves  []string `json:"moves,omitempty"`
	Helped bool     `json:"helped,omitempty"` // a hint has shown them a move
}
