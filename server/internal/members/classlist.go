package members

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/club/classlist"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/server/internal/web"
)

var (
	errNoNames      = web.BadRequest(words.New("classlist.noNames", "there are no names in the list"))
	errTextAndNames = web.BadRequest(words.New("classlist.textAndNames", `send "text" or "names", not both`))
)

func (a API) preview(c *gin.Context) error {
	var body ClassList
	if err := web.ReadLargeJSON(c, &body, maxList); err != nil {
		return err
	}
	list, err := body.read()
	if err != nil {
		return err
	}
	ctx, cancel := web.StoreContext(c)
	defer cancel()
	people, err := a.Roster.All(ctx)
	if err != nil {
		return err
	}
	all := make([]string, len(list.Rows))
	for i, row := range list.Rows {
		all[i] = row.Name
	}
	answer := ClassPreview{make([]PreviewRow, len(all)), list.Columns, list.Layout, list.Doubts}
	for i, isMember := range members.Namesakes(all, people) {
		_, unfit := names.Player(all[i])
		answer.Rows[i] = PreviewRow{list.Rows[i], isMember, words.Of(unfit)}
	}
	c.JSON(http.StatusOK, answer)
	return nil
}

// read takes names that are given one by one for a list that needs no guessing.
func (l ClassList) read() (list classlist.List, err error) {
	switch {
	case l.Names == nil:
		return classlist.Read(l.Text, l.Layout)
	case l.Text != "":
		return list, errTextAndNames
	}
	return classlist.Of(l.Names)
}

func (a API) add(c *gin.Context) error {
	var body EnrolRequest
	if err := web.ReadLargeJSON(c, &body, maxList); err != nil {
		return err
	}
	list, err := body.read()
	if err != nil {
		return err
	}
	intake, answer := members.Intake{Key: body.Key}, NewMembers{Skipped: []classlist.Row{}, Doubts: list.Doubts}
	for _, row := range list.Rows {
		if row.Skipped != "" {
			answer.Skipped = append(answer.Skipped, row)
			continue
		}
		if _, err := names.Player(row.Name); err != nil {
			cause := words.New("classlist.unfitName", "line %d, %.80q, cannot be a player's name: ", words.Arg("line", row.Line), words.Arg("name", row.Name))
			cause.Text += err.Error()
			return web.BadRequest(cause)
		}
		intake.Names = append(intake.Names, row.Name)
	}
	if len(intake.Names) == 0 {
		return errNoNames
	}
	if intake.Namesakes = len(intake.Names); body.Namesakes != nil {
		intake.Namesakes = *body.Namesakes
	}

	ctx, cancel := longContext(c)
	defer cancel()
	cards, namesakes, err := a.Roster.Add(ctx, intake)
	for i, card := range cards {
		answer.Members = append(answer.Members, NewMember{card, namesakes[i]})
	}
	return created(c, answer, err)
}
