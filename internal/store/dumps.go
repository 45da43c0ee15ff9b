package store

import (
	"context"
	"errors"
	"iter"
	"maps"
	"time"
)

// ErrNotEmpty is Restore's refusal of a store that is in use.
var ErrNotEmpty = errors.New("the store already has players, rooms or games")

// Dumps moves everything that lasts out of one store and into another.
type Dumps interface {
	// Dump visits the timeline, then every document, room, ended game and player, and stops at
	// visit's first error. Others may write meanwhile: each document and room comes as of one
	// moment, every game that had ended by then follows, and so does every player that they name.
	// Documents come first, so a result that one has copied is never ahead of its game.
	Dump(ctx context.Context, visit func(Record) error) error

	// Salvage is Dump for a store with damage, at which Dump stops. It visits all that can be
	// read, and tells lost of each thing that it leaves out, such as `game "x"`.
	Salvage(ctx context.Context, visit func(Record) error, lost func(what string)) error

	// Format returns the format that the store's data has now.
	Format(ctx context.Context) (int, error)

	// Restore stores what Dump visited, in that order, or returns ErrNotEmpty. If records yields an
	// error, it returns that error and leaves the store empty. The time since the dump's last
	// heartbeat becomes an outage.
	Restore(ctx context.Context, records iter.Seq2[Record, error]) error
}

// Record is one part of a dump: a Timeline, Doc, RoomRecord, GameRecord or PlayerRecord.
type Record interface{ record() }

// Timeline says when the store's nodes were serving.
type Timeline struct {
	LastBeat time.Time // zero if no node ever beat
	Outages  []Outage
}

// RoomRecord is a room with all that is written in step with its log.
type RoomRecord struct {
	Key      string
	Entries  []Entry // at least one
	Deadline time.Time
	Listing  *Listing // never Open, since nobody is present in a dump
	Games    []Game   // those that have not ended
	// Since is Presence.Since as if all who were present had gone at the last heartbeat.
	Since map[string]time.Time
}

// GameRecord is an ended game.
type GameRecord struct {
	Game
	Review []byte // nil for none
}

// PlayerRecord is a player with their tokens, in the order of their hashes.
type PlayerRecord struct {
	Player
	Tokens []Token
}

func (Timeline) record()     {}
func (Doc) record()          {}
func (RoomRecord) record()   {}
func (GameRecord) record()   {}
func (PlayerRecord) record() {}

// Resume adapts a dumped timeline to a store that is restored at now, and whose own last lasting
// heartbeat was at beat. A store that nobody serves records the outage at its next heartbeat. One
// that may be being served would not, so the outage is added here. No restored deadline may come
// before hold, by when the nodes have learnt of it.
func (t Timeline) Resume(beat, now time.Time) (resumed Timeline, hold time.Time) {
	if now.Sub(beat) > LastingBeatEvery+OutageGap {
		return t, time.Time{}
	}
	outages := append([]Outage(nil), t.Outages...)
	if !t.LastBeat.IsZero() && now.After(t.LastBeat) {
		outages = append(outages, Outage{From: t.LastBeat, To: now})
	}
	return Timeline{LastBeat: now, Outages: outages[max(0, len(outages)-MaxOutages):]}, now.Add(OutageGap)
}

// Vacated returns Since as it would be had everyone present gone at a time.
func (p Presence) Vacated(at time.Time) map[string]time.Time {
	since := maps.Clone(p.Since)
	for _, player := range p.Online {
		if came, seated := since[player]; seated && came.Before(at) {
			since[player] = at
		}
	}
	return since
}
