package server

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/learn/gametree"
)

// Sizes, in bytes.
const (
	maxPGNFile  = 10 << 20
	maxTreeBody = 4 << 20
)

func (a analyst) listPGN(c *gin.Context) error {
	file, err := readBody(c, maxPGNFile)
	if err != nil {
		return err
	}
	games, err := gametree.List(c.Request.Context(), a.backend.Searches, file)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, gin.H{"games": games})
	return nil
}

func readPGNTree(c *gin.Context) error {
	file, err := readBody(c, maxTreeBody)
	if err != nil {
		return err
	}
	game, err := gametree.First(file)
	if err != nil {
		return err
	}
	tree, err := gametree.Of(game)
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, tree)
	return nil
}

func exportPGNTree(c *gin.Context) error {
	var tree gametree.Tree
	if err := readLargeJSON(c, maxTreeBody, &tree); err != nil {
		return err
	}
	game, err := tree.Game()
	if err != nil {
		return err
	}
	c.JSON(http.StatusOK, gin.H{"pgn": string(game.Append(nil))})
	return nil
}

func readLargeJSON(c *gin.Context, limit int64, v any) error {
	body, err := readBody(c, limit)
	if err != nil {
		return err
	}
	return decodeJSON(body, v)
}
