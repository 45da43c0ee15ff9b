package host

import (
	"github.com/chessroom/chessroom/internal/chat"
	"github.com/chessroom/chessroom/internal/club/settings"
)

// Settings are those in force, as a host sees them.
type Settings struct {
	settings.Switches
	Locked    []string  `json:"locked"`    // the fields that a flag of the server overrules
	Address   string    `json:"address"`   // that a host has chosen for links, if any
	Addresses []Address `json:"addresses"` // this machine's own, the likeliest first
}

// Address is the home page at one of this machine's addresses.
type Address struct {
	URL       string `json:"url"`
	Interface string `json:"interface"` // as the system names it, such as "Wi-Fi"
}

// SettingsChange leaves alone what it does not name.
type SettingsChange struct {
	MembersOnly   *bool      `json:"membersOnly,omitempty"`
	Chat          *chat.Mode `json:"chat,omitempty"`
	EngineHelp    *bool      `json:"engineHelp,omitempty"`
	PublicRatings *bool      `json:"publicRatings,omitempty"`
	NoBots        *bool      `json:"noBots,omitempty"`
	Address       *string    `json:"address,omitempty"` // empty leaves it to the server again
}

// PlayerChange leaves alone what it does not name, except that a Name is fixed unless it says otherwise.
type PlayerChange struct {
	Name      *string `json:"name,omitempty"`
	NameFixed *bool   `json:"nameFixed,omitempty"`
	Muted     *bool   `json:"muted,omitempty"`
	Blocked   *bool   `json:"blocked,omitempty"`
}

// NewsType says what a message is about.
type NewsType string

// ClubMessage replaces all that a page knows of the settings.
const ClubMessage NewsType = "club"

type clubNews struct {
	Type NewsType        `json:"type"`
	Club settings.Posted `json:"club"`
}
