package account

import "github.com/chessroom/chessroom/internal/club/settings"

// ServerConfig is what a page needs to know before anyone has a session.
type ServerConfig struct {
	Version    string          `json:"version"`
	Chat       bool            `json:"chat"`
	AccessCode bool            `json:"accessCode"`
	PublicURL  string          `json:"publicUrl"`
	LANURL     string          `json:"lanUrl"`
	GraceMs    int64           `json:"graceMs"`
	Limits     TextLimits      `json:"limits"`
	Club       settings.Posted `json:"club"`
}

// TextLimits are lengths in characters.
type TextLimits struct {
	PlayerName int `json:"playerName"`
	RoomName   int `json:"roomName"`
	Chat       int `json:"chat"`
}

// Identity is who a session belongs to.
type Identity struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// SessionRequest starts a session for a new player, or by another field for one who exists.
type SessionRequest struct {
	Name       string `json:"name,omitempty"`
	AccessCode string `json:"accessCode,omitempty"`
	Transfer   string `json:"transfer,omitempty"`
	Card       string `json:"card,omitempty"`
	HostCode   string `json:"hostCode,omitempty"` // with Name
	Door       string `json:"door,omitempty"`     // its code, with the id of the Member whose name was tapped
	Member     string `json:"member,omitempty"`
	Remembered string `json:"remembered,omitempty"` // the id of one of the RememberedPeople
	// Brief asks that a session by card end with the school day, or sooner with the browser.
	Brief bool `json:"brief,omitempty"`
}

// NewSession answers a SessionRequest.
type NewSession struct {
	Token  string   `json:"token"`
	Player Identity `json:"player"`
}

// Me describes the caller's session.
type Me struct {
	Player     *Identity `json:"player"` // nil without one
	Host       bool      `json:"host,omitempty"`
	Member     bool      `json:"member,omitempty"`
	HasCard    bool      `json:"hasCard,omitempty"`
	Muted      bool      `json:"muted,omitempty"`
	AccessCode string    `json:"accessCode,omitempty"`
	Brief      bool      `json:"brief,omitempty"`   // the session has an end
	Limited    bool      `json:"limited,omitempty"` // it can make no other way in
}

// RememberedPeople are those whom a browser remembers.
type RememberedPeople struct {
	People []Identity `json:"people"`
}

// RenameRequest changes the caller's name.
type RenameRequest struct {
	Name string `json:"name"`
}

// TransferOffer moves a player to another device.
type TransferOffer struct {
	Code        string `json:"code"`
	ExpiresInMs int64  `json:"expiresInMs"`
}
