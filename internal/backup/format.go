package backup

import (
	"encoding/json"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/chessroom/chessroom/internal/store"
)

// The types here are the file's format. They are kept apart from the store's, so that a change to
// those cannot alter it by accident.

const signature = "chessroom backup"

// header is the first line.
type header struct {
	File   string `json:"file"`
	Format int    `json:"format"`
}

// line is any later line. One of its fields is set.
type line struct {
	Timeline *timeline `json:"timeline,omitempty"`
	Doc      *doc      `json:"doc,omitempty"`
	Room     *room     `json:"room,omitempty"`
	Game     *game     `json:"game,omitempty"`
	Player   *player   `json:"player,omitempty"`
	End      *Summary  `json:"end,omitempty"`
}

// Times are milliseconds since 1970.
type (
	timeline struct {
		LastBeat int64      `json:"lastBeat,omitempty"`
		Outages  [][2]int64 `json:"outages,omitempty"`
	}
	doc struct {
		Kind  string   `json:"kind"`
		ID    string   `json:"id"`
		Seq   int64    `json:"seq"`
		Write string   `json:"write"`
		Tags  []string `json:"tags,omitempty"`
		At    *int64   `json:"at,omitempty"`
		Due   *int64   `json:"due,omitempty"`
		Data  blob     `json:"data"`
	}
	room struct {
		Key      string           `json:"key"`
		Entries  []entry          `json:"entries"`
		Deadline int64            `json:"deadline"`
		Listing  *listing         `json:"listing,omitempty"`
		Games    []game           `json:"games,omitempty"`
		Since    map[string]int64 `json:"since,omitempty"`
	}
	entry struct {
		Seq  int64  `json:"seq"`
		ID   string `json:"id"`
		Data blob   `json:"data"`
	}
	listing struct {
		Shelf store.Shelf `json:"shelf"`
		Since int64       `json:"since"`
		Pool  string      `json:"pool,omitempty"`
		Data  blob        `json:"data"`
	}
	game struct {
		ID      string   `json:"id"`
		Players []string `json:"players,omitempty"`
		At      int64    `json:"at"`
		Data    blob     `json:"data,omitempty"`
		Review  blob     `json:"review,omitempty"`
	}
	player struct {
		ID          string   `json:"id"`
		Name        string   `json:"name"`
		Created     int64    `json:"created"`
		Blocked     bool     `json:"blocked,omitempty"`
		Erased      bool     `json:"erased,omitempty"`
		Username    string   `json:"username,omitempty"`
		Owner       string   `json:"owner,omitempty"`
		TokenHashes []string `json:"tokenHashes,omitempty"` // of tokens that have nothing more, as in format 1
		Tokens      []token  `json:"tokens,omitempty"`
	}
	token struct {
		Hash    string `json:"hash"`
		Made    *int64 `json:"made,omitempty"`
		Ends    *int64 `json:"ends,omitempty"`
		Limited bool   `json:"limited,omitempty"`
	}
)

// blob is opaque data, kept byte for byte: as a string, or as {"base64":…} if it is not text.
type blob []byte

type binaryBlob struct {
	Base64 []byte `json:"base64"`
}

func (b blob) MarshalJSON() ([]byte, error) {
	if utf8.Valid(b) {
		return json.Marshal(string(b))
	}
	return json.Marshal(binaryBlob{b})
}

func (b *blob) UnmarshalJSON(encoded []byte) error {
	if encoded[0] == '{' {
		var binary binaryBlob
		err := json.Unmarshal(encoded, &binary)
		*b = binary.Base64
		return err
	}
	var text string
	err := json.Unmarshal(encoded, &text)
	*b = blob(text)
	return err
}

func lineOf(record store.Record) (l line) {
	switch r := record.(type) {
	case store.Timeline:
		l.Timeline = &timeline{}
		if !r.LastBeat.IsZero() {
			l.Timeline.LastBeat = r.LastBeat.UnixMilli()
		}
		for _, outage := range r.Outages {
			l.Timeline.Outages = append(l.Timeline.Outages, [2]int64{outage.From.UnixMilli(), outage.To.UnixMilli()})
		}
	case store.Doc:
		l.Doc = &doc{r.Kind, r.ID, r.Head.Seq, r.Head.ID, r.Tags, optionalMillis(r.At), optionalMillis(r.Due), r.Data}
	case store.RoomRecord:
		l.Room = roomOf(r)
	case store.GameRecord:
		l.Game = &game{r.ID, r.Players, r.At.UnixMilli(), r.Data, r.Review}
	case store.PlayerRecord:
		l.Player = playerOf(r)
	}
	return l
}

func roomOf(record store.RoomRecord) *room {
	r := &room{Key: record.Key, Deadline: record.Deadline.UnixMilli(), Since: map[string]int64{}}
	for _, e := range record.Entries {
		r.Entries = append(r.Entries, entry{e.Seq, e.ID, e.Data})
	}
	if l := record.Listing; l != nil {
		r.Listing = &listing{l.Shelf, l.Since.UnixMilli(), l.Pool, l.Data}
	}
	for _, g := range record.Games {
		r.Games = append(r.Games, game{ID: g.ID, Players: g.Players, At: g.At.UnixMilli()})
	}
	for id, at := range record.Since {
		r.Since[id] = at.UnixMilli()
	}
	return r
}

func (l line) record() (store.Record, error) {
	switch {
	case l.Timeline != nil:
		return l.Timeline.record(), nil
	case l.Doc != nil && l.Doc.Data != nil:
		return l.Doc.record()
	case l.Room != nil:
		return l.Room.record()
	case l.Game != nil && len(l.Game.Data) > 0:
		return store.GameRecord{Game: l.Game.in(""), Review: l.Game.Review}, nil
	case l.Player != nil:
		return l.Player.record(), nil
	}
	return nil, errors.New("a line holds no record")
}

func (t *timeline) record() (record store.Timeline) {
	if t.LastBeat != 0 {
		record.LastBeat = time.UnixMilli(t.LastBeat)
	}
	for _, outage := range t.Outages {
		record.Outages = append(record.Outages, store.Outage{From: time.UnixMilli(outage[0]), To: time.UnixMilli(outage[1])})
	}
	return record
}

func (d *doc) record() (store.Record, error) {
	record := store.Doc{
		Kind: d.Kind, ID: d.ID, Head: store.Head{Seq: d.Seq, ID: d.Write},
		Data: d.Data, Tags: d.Tags, At: optionalTime(d.At), Due: optionalTime(d.Due),
	}
	return record, record.Check()
}

func playerOf(r store.PlayerRecord) *player {
	p := &player{ID: r.ID, Name: r.Name, Created: r.Created.UnixMilli(), Blocked: r.Blocked, Erased: r.Erased}
	p.Username, p.Owner = r.Username, r.Owner
	for _, t := range r.Tokens {
		if t == (store.Token{Hash: t.Hash, Player: r.ID}) {
			p.TokenHashes = append(p.TokenHashes, t.Hash)
		} else {
			p.Tokens = append(p.Tokens, token{t.Hash, optionalMillis(t.Made), optionalMillis(t.Ends), t.Limited})
		}
	}
	return p
}

func (p *player) record() store.PlayerRecord {
	r := store.PlayerRecord{Player: store.Player{ID: p.ID, Name: p.Name, Created: time.UnixMilli(p.Created), Blocked: p.Blocked, Erased: p.Erased}}
	r.Username, r.Owner = p.Username, p.Owner
	for _, hash := range p.TokenHashes {
		r.Tokens = append(r.Tokens, store.Token{Hash: hash, Player: p.ID})
	}
	for _, t := range p.Tokens {
		r.Tokens = append(r.Tokens, store.Token{Hash: t.Hash, Player: p.ID, Made: optionalTime(t.Made), Ends: optionalTime(t.Ends), Limited: t.Limited})
	}
	return r
}

func optionalMillis(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMilli())
}

func optionalTime(millis *int64) time.Time {
	if millis == nil {
		return time.Time{}
	}
	return time.UnixMilli(*millis)
}

func (r *room) record() (store.Record, error) {
	if len(r.Entries) == 0 {
		return nil, errors.New("a room has no log")
	}
	record := store.RoomRecord{Key: r.Key, Deadline: time.UnixMilli(r.Deadline), Since: map[string]time.Time{}}
	for i, e := range r.Entries {
		if e.Seq != r.Entries[0].Seq+int64(i) {
			return nil, errors.New("a room's log has a gap")
		}
		record.Entries = append(record.Entries, store.Entry{Head: store.Head{Seq: e.Seq, ID: e.ID}, Data: e.Data})
	}
	if l := r.Listing; l != nil {
		record.Listing = &store.Listing{Shelf: l.Shelf, Since: time.UnixMilli(l.Since), Pool: l.Pool, Data: l.Data}
	}
	for _, g := range r.Games {
		record.Games = append(record.Games, g.in(r.Key))
	}
	for id, at := range r.Since {
		record.Since[id] = time.UnixMilli(at)
	}
	return record, nil
}

func (g *game) in(room string) store.Game {
	return store.Game{ID: g.ID, Players: g.Players, Room: room, At: time.UnixMilli(g.At), Data: g.Data}
}
