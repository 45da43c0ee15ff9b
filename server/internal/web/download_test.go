package web

import (
	"errors"
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/gin-gonic/gin"
)

func TestOneDownloadTooManyIsBusyUntilAnotherEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &gin.Context{Request: &http.Request{}}
		finish := make(chan struct{})
		download := AtOnce(2, func(*gin.Context) error { <-finish; return nil })
		for range 2 {
			go func() { _ = download(c) }()
		}
		synctest.Wait()
		if err := download(c); !errors.Is(err, ErrBusy) {
			t.Errorf("the third got %v", err)
		}
		close(finish)
		if err := download(c); err != nil {
			t.Errorf("the next got %v", err)
		}
	})
}
