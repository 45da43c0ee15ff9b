// Package backstage names what the rooms do only for Chessroom's own server. As methods of
// [rooms.Service], each would be a promise to other programs.
package backstage

import (
	"context"

	"github.com/chessroom/chessroom/internal/backend"
	"github.com/chessroom/chessroom/rooms"
)

// Rooms is a service with its backstage.
type Rooms struct {
	*rooms.Service
	Methods
}

// Methods are described where package rooms declares them, on its type backstage.
type Methods interface {
	Do(ctx context.Context, name, player string, cmd rooms.Command) error
	Seek(ctx context.Context, player string, clock *rooms.TimeControl) (*rooms.Room, error)
	Relay(ctx context.Context, name, player string, deliver func(*rooms.Message)) (*rooms.Visit, error)
	BriefJSON(*rooms.Message) []byte
	LiveLobby(ctx context.Context, cursor string, limit int) (*rooms.Lobby, error)
	WatchLiveLobby(ctx context.Context, player string, deliver func(*rooms.Message)) (stop func(), err error)
	WatchGames(ctx context.Context, player string, deliver func([]rooms.ListedGame)) (stop func(), err error)
}

// Of takes a service, and the backend that it was started on.
func Of(service *rooms.Service, b *backend.Backend) Rooms {
	return Rooms{service, b.Backstage.(Methods)}
}
