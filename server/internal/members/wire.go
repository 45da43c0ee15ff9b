package members

import (
	"github.com/chessroom/chessroom/internal/club/classlist"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/words"
)

// CodeRequest holds a host code, or the door's.
type CodeRequest struct {
	Code string `json:"code"`
}

// MemberList is the members and the hosts.
type MemberList struct {
	Members []Member `json:"members"`
	Max     int      `json:"max"`
}

// Member is a member, a host, or both.
type Member struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Member  bool   `json:"member"`
	Host    bool   `json:"host"`
	HasCard bool   `json:"hasCard"`
	Blocked bool   `json:"blocked"`
}

// ClassList is a text as it was pasted, or else names one by one.
type ClassList struct {
	Text   string            `json:"text,omitempty"`
	Layout *classlist.Layout `json:"layout,omitempty"` // nil has it guessed
	Names  []string          `json:"names,omitempty"`
}

// ClassPreview is what was understood of a ClassList.
type ClassPreview struct {
	Rows    []PreviewRow       `json:"rows"`
	Columns []classlist.Column `json:"columns"`
	Layout  classlist.Layout   `json:"layout"`
	Doubts  []classlist.Doubt  `json:"doubts"`
}

// PreviewRow is a row, with what would stand in the way of adding it.
type PreviewRow struct {
	classlist.Row
	Namesake bool          `json:"namesake,omitempty"` // a member has this name
	Unfit    *words.Phrase `json:"unfit,omitempty"`    // why no player can have it
}

// EnrolRequest adds the people of a list. Key and Namesakes are as in [members.Intake];
// with no Namesakes, any number is allowed.
type EnrolRequest struct {
	ClassList
	Key       string `json:"key,omitempty"`
	Namesakes *int   `json:"namesakes,omitempty"`
}

// NewMembers answers an EnrolRequest.
type NewMembers struct {
	Members []NewMember       `json:"members"`
	Skipped []classlist.Row   `json:"skipped"`
	Doubts  []classlist.Doubt `json:"doubts"`
}

// NewMember is a member with their first card.
type NewMember struct {
	members.Card
	Namesake bool `json:"namesake,omitempty"` // an earlier member has this name
}

// CardsRequest replaces the cards of the members and hosts with these ids.
type CardsRequest struct {
	Members []string `json:"members"`
}

// NewCards answers a CardsRequest, in its order.
type NewCards struct {
	Members []members.Card `json:"members"`
}

// DoorRequest opens the door to the members with these ids.
type DoorRequest struct {
	Members          []string `json:"members"`
	UTCOffsetMinutes *int     `json:"utcOffsetMinutes"`
}

// Door is the door as a host sees it.
type Door struct {
	Open       bool               `json:"open"`
	Code       string             `json:"code,omitempty"`
	ClosesInMs int64              `json:"closesInMs"`
	Names      []members.DoorName `json:"names"`
}

// DoorList is the door as a child sees it.
type DoorList struct {
	Names []members.DoorName `json:"names"`
}
