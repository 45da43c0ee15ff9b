package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
)

func TestAnAddressHasItsCapOfEachKind(t *testing.T) {
	open := newConnections(false)
	for _, kind := range []*kind{socketKind, streamKind} {
		for i := range kind.perAddress + 1 {
			if err := open.add(&connection{kind: kind, caller: caller{address: "school"}}); (err == nil) != (i < kind.perAddress) {
				t.Fatalf("connection %d from one address: %v", i+1, err)
			}
		}
		must(t, open.add(&connection{kind: kind, caller: caller{address: "home"}}))
	}
}

func TestAnotherAPICanShapeItsRefusals(t *testing.T) {
	f := &Front{config: Config{AccessCode: "rook", Log: slog.New(slog.DiscardHandler)}, metrics: NewMetrics(), serving: t.Context()}
	r := f.NewRoutes()
	flat := ErrorsAs(func(status int, r Refusal) (int, any) { return status, map[string]string{"error": r.Message} })
	r.Root.Group("/other", flat).Group("", f.Admit()...).GET("", func(*gin.Context) {})
	got := httptest.NewRecorder()
	r.Engine.ServeHTTP(got, httptest.NewRequest(http.MethodGet, "/other", nil))
	if got.Code != http.StatusUnauthorized || got.Body.String() != `{"error":"this needs a session"}` {
		t.Errorf("got %d %s", got.Code, got.Body)
	}
}
