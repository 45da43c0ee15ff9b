package learn

import (
	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/server/internal/web"
)

// Sizes, in bytes.
const (
	maxPGNFile  = 10 << 20
	maxTreeBody = 4 << 20
)

func spellingOf(c *gin.Context) gametree.Spelling {
	return gametree.Spelling{Encoding: c.Query("encoding"), Letters: c.Query("letters")}
}

func (a *API) listPGN(c *gin.Context) error {
	return a.front.Gate.Upload(c, maxPGNFile, func(file []byte, answer *web.Answer) error {
		list, err := gametree.List(c.Request.Context(), a.searches, file, spellingOf(c))
		if err != nil {
			return err
		}
		return web.JSONList(answer, PGNList{AssumedEncoding: list.AssumedEncoding}, "games", list.Games)
	})
}

func (a *API) readPGNTree(c *gin.Context) error {
	return a.front.Gate.Upload(c, maxTreeBody, func(file []byte, answer *web.Answer) error {
		game, err := gametree.First(file, spellingOf(c))
		if err != nil {
			return err
		}
		tree, err := gametree.Of(game)
		if err != nil {
			return err
		}
		return answer.JSON(tree)
	})
}

func (a *API) exportPGNTree(c *gin.Context) error {
	return a.front.Gate.Upload(c, maxTreeBody, func(body []byte, answer *web.Answer) error {
		if err := checkTreeSize(body); err != nil {
			return err
		}
		var tree gametree.Tree
		if err := web.DecodeJSON(body, &tree); err != nil {
			return err
		}
		game, err := tree.Game()
		if err != nil {
			return err
		}
		return answer.JSON(PGNExport{string(game.Append(nil))})
	})
}
