package web

import (
	"context"
	"slices"
)

// HintType is the type of a message that holds nothing else.
type HintType string

// Changed tells a page to ask again for what its socket is about, since someone there
// may have been renamed, blocked or erased.
const Changed HintType = "changed"

// ChangedFrame is that message.
var ChangedFrame = []byte(`{"type":"` + Changed + `"}`)

// ChangesOf returns a Feed that sends Changed for some players, or with none for the listener. It
// sends one at once, for whatever happened between the page's reading and its listening.
func (f *Front) ChangesOf(ids ...string) Feed {
	return func(_ context.Context, listener string, send func([]byte)) (func(), error) {
		stop := f.config.Players.OnChange(func(id string) {
			if id == "" || slices.Contains(ids, id) || len(ids) == 0 && id == listener {
				send(ChangedFrame)
			}
		})
		send(ChangedFrame)
		return stop, nil
	}
}
