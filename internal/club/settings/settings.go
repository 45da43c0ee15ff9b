// Package settings keeps what a club's hosts have decided: the switches that hold for everyone, and
// the restrictions on single players.
package settings

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/words"
)

// readPatience is how long Now waits for the store before it answers from memory.
const readPatience = 250 * time.Millisecond

// ErrBadChat refuses a wrong value for that switch.
var ErrBadChat = words.Error("club.badChat", "chat must be free, phrases or off")

// Switches hold for everyone.
type Switches struct {
	MembersOnly bool      `json:"membersOnly"`
	Chat        chat.Mode `json:"chat"`
	EngineHelp  bool      `json:"engineHelp"`
	// PublicRatings lets players see each other's ratings.
	PublicRatings bool `json:"publicRatings"`
	// NoBots refuses every bot's token, and the making of bots.
	NoBots bool `json:"noBots,omitempty"`
}

// Settings are stored as one document.
type Settings struct {
	Switches
	// Address is the home page as links are to give it, or empty to leave that to the server.
	Address string `json:"address,omitempty"`
	// OwnAddress says that it was one of the machine's own, and so lapses when the machine loses it.
	OwnAddress bool `json:"ownAddress,omitempty"`
}

// Posted is what every page is told.
type Posted struct {
	Switches
	Hosted  bool   `json:"hosted"`  // there is a host, who can read the chat
	Address string `json:"address"` // that a host has chosen for links, if any
}

var (
	defaults = Settings{Switches: Switches{Chat: chat.Free, EngineHelp: true}}
	// strictest stand in for a damaged document, so that damage never opens a closed club.
	strictest = Settings{Switches: Switches{MembersOnly: true, Chat: chat.Off, NoBots: true}}

	settingsKind = document.Kind[Settings]{Name: "settings"}
)

const settingsID = "club"

// Topic hears of every change to the settings.
var Topic = store.DocTopic(settingsKind.Name, settingsID)

// Keeper reads and changes the settings of one store. It is safe for concurrent use.
type Keeper struct {
	records *document.Collection[Settings]
	noChat  bool
	last    atomic.Pointer[Settings]
}

// New returns a Keeper. With noChat, which is the server's flag, chat is off whatever is stored.
func New(s store.Store, noChat bool, log *slog.Logger) *Keeper {
	k := &Keeper{records: settingsKind.In(s, log), noChat: noChat}
	k.remember(defaults)
	return k
}

// ChatLocked reports whether a flag overrules the chat switch.
func (k *Keeper) ChatLocked() bool { return k.noChat }

func (k *Keeper) remember(s Settings) Settings {
	if k.noChat {
		s.Chat = chat.Off
	}
	k.last.Store(&s)
	return s
}

// Read asks the store for the settings in force.
func (k *Keeper) Read(ctx context.Context) (Settings, error) {
	s, err := k.records.Get(ctx, settingsID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		s = defaults
	case errors.Is(err, store.ErrDamaged):
		s = strictest
	case err != nil:
		return s, fmt.Errorf("reading the settings: %w", err)
	}
	return k.remember(s), nil
}

// Now is Read for a guard. A switch therefore holds on every node before any notice arrives, and
// while the store is out of reach the last settings that were read stay in force.
func (k *Keeper) Now(ctx context.Context) Settings {
	ctx, cancel := context.WithTimeout(ctx, readPatience)
	defer cancel()
	if s, err := k.Read(ctx); err == nil {
		return s
	}
	return *k.last.Load()
}

// Change edits the stored settings, and returns those in force. edit may be called more than once.
func (k *Keeper) Change(ctx context.Context, edit func(*Settings)) (Settings, error) {
	change := func(initial Settings) (Settings, error) {
		return k.records.Change(ctx, settingsID, func(s *Settings, exists bool) error {
			if !exists {
				*s = initial
			}
			if edit(s); !slices.Contains([]chat.Mode{chat.Free, chat.Phrases, chat.Off}, s.Chat) {
				return ErrBadChat
			}
			return nil
		})
	}
	s, err := change(defaults)
	if errors.Is(err, store.ErrDamaged) {
		if err = k.records.Delete(ctx, settingsID); err == nil {
			s, err = change(strictest)
		}
	}
	if err != nil {
		return s, err
	}
	return k.remember(s), nil
}
