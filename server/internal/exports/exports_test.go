package exports

import (
	"errors"
	"testing"
	"testing/synctest"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/server/internal/web"
)

func TestOneDownloadTooManyIsBusyUntilAnotherEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finish := make(chan struct{})
		download := AtOnce(2, func(*gin.Context) error { <-finish; return nil })
		for range 2 {
			go func() { _ = download(nil) }()
		}
		synctest.Wait()
		if err := download(nil); !errors.Is(err, web.ErrBusy) {
			t.Errorf("the third got %v", err)
		}
		close(finish)
		if err := download(nil); err != nil {
			t.Errorf("the next got %v", err)
		}
	})
}
