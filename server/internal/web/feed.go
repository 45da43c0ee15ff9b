package web

import (
	"context"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// Feed tells a player of one subject, from now until stop is called. ctx bounds only the call.
// Each frame is a JSON object with a "type"; send never blocks, and is safe from any goroutine.
type Feed func(ctx context.Context, player string, send func(frame []byte)) (stop func(), err error)

// ErrOnlyPing is the usual refusal of a socket that only listens.
var ErrOnlyPing = BadRequest(words.New("socket.onlyPing", "this socket takes no command but ping"))

// OpenFeeds opens a socket that only listens. Every command but ping gets refusal.
func (f *Front) OpenFeeds(c *gin.Context, refusal error, feeds ...Feed) error {
	return f.openFeeds(c, socketKind, refusal, feeds)
}

// OpenOwnFeeds is OpenFeeds for a player's own socket. Every tab has one beside its room's or the
// lobby's, so it does not count against those.
func (f *Front) OpenOwnFeeds(c *gin.Context, refusal error, feeds ...Feed) error {
	return f.openFeeds(c, ownSocketKind, refusal, feeds)
}

func (f *Front) openFeeds(c *gin.Context, of *kind, refusal error, feeds []Feed) error {
	return f.openSocket(c, of, func(ctx context.Context, k *Socket) (Visit, error) {
		l := &listener{refusal: refusal}
		for _, feed := range feeds {
			stop, err := feed(ctx, k.caller.player, k.Send)
			if err != nil {
				l.Close()
				return nil, err
			}
			l.stops = append(l.stops, stop)
		}
		return l, nil
	})
}

// OpenOnlooker opens a socket that only listens, and by which nobody is present. watch is a [Feed]
// that can also close it.
func (f *Front) OpenOnlooker(c *gin.Context, watch func(context.Context, *Socket) (stop func(), err error)) error {
	return f.openSocket(c, onlookerKind, func(ctx context.Context, k *Socket) (Visit, error) {
		stop, err := watch(ctx, k)
		return &listener{ErrOnlyPing, []func(){stop}}, err
	})
}

type listener struct {
	refusal error
	stops   []func()
}

func (l *listener) Do(context.Context, rooms.Command) error { return l.refusal }

func (l *listener) Close() {
	for _, stop := range l.stops {
		stop()
	}
}
