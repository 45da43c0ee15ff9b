package members

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"slices"
	"time"

	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/store/document"
	"github.com/chessroom/chessroom/internal/typed"
	"github.com/chessroom/chessroom/internal/words"
)

const (
	// doorTime is how long the door stays open.
	doorTime = time.Hour
	// doorCodeLength gives 40 bits, which is enough for a code that lasts an hour.
	doorCodeLength = 9

	doorID  = "door"
	doorTag = "door"
)

// Refusals at the door.
var (
	ErrDoorShut  = words.Error("member.doorShut", "the door is shut, or that is not its code")
	ErrNameTaken = words.Error("member.nameTaken", "someone has taken that name; a host can undo it")
)

// opening is the one record of the door. Its code is not hashed, as every join screen must show it.
type opening struct {
	Code      string    `json:"code"`
	Closes    time.Time `json:"closes"`
	UTCOffset int       `json:"utcOffset"` // the host's, in seconds east
}

var openingKind = document.Kind[opening]{Name: "door"}

// dayEnd is the host's next midnight.
func (o opening) dayEnd(now time.Time) time.Time {
	here := now.In(time.FixedZone("", o.UTCOffset))
	return time.Date(here.Year(), here.Month(), here.Day()+1, 0, 0, 0, 0, here.Location()).UTC()
}

// tap is a sign-in at the door. It keeps a name taken until it ends, however often the door opens.
type tap struct {
	ID    string    `json:"id"`
	Token string    `json:"token,omitempty"` // its hash, once it is issued
	Ends  time.Time `json:"ends"`
}

func (r record) taken(now time.Time) bool { return now.Before(r.Tap.Ends) }
func (r record) atTheDoor() bool          { return r.Ticked && r.Member && !r.Host }

// Doorway is the door as a host sees it.
type Doorway struct {
	Code   string // empty while it is shut
	Closes time.Time
	Names  []DoorName
}

// DoorName is a member who was ticked, or who came in by the door today.
type DoorName struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Ticked bool   `json:"ticked"`
	Taken  bool   `json:"taken"`
}

// Door returns the door. The ticks outlast an opening, for the next.
func (r *Roster) Door(ctx context.Context) (Doorway, error) {
	open, err := r.opening(ctx)
	if err != nil {
		return Doorway{}, err
	}
	people, err := r.tagged(ctx, doorTag)
	door := Doorway{open.Code, open.Closes, []DoorName{}}
	for _, p := range people {
		if name := (DoorName{p.ID, p.Name, p.record.atTheDoor() && !p.Blocked, p.record.taken(r.now())}); name.Ticked || name.Taken {
			door.Names = append(door.Names, name)
		}
	}
	return door, err
}

// opening returns the zero one while the door is shut.
func (r *Roster) opening(ctx context.Context) (opening, error) {
	open, err := r.openings.Get(ctx, doorID)
	if err != nil && !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrDamaged) {
		return opening{}, err
	}
	if !r.now().Before(open.Closes) {
		return opening{}, nil
	}
	return open, nil
}

// OpenDoor lists the members among ids, but no host, at the door, and opens it for doorTime. One
// that is open already keeps its code and its hour. utcOffset says when the host's day ends.
func (r *Roster) OpenDoor(ctx context.Context, ids []string, utcOffset time.Duration) error {
	return r.inTurn(ctx, func(ctx context.Context) error {
		people, err := r.All(ctx)
		if err != nil {
			return err
		}
		err = together(ctx, people, func(ctx context.Context, _ int, p Person) error {
			ticked := p.Member && !p.Host && slices.Contains(ids, p.ID)
			if ticked == p.record.Ticked {
				return nil
			}
			return ifMissing(r.edit(ctx, p.ID, func(rec *record) { rec.Ticked = ticked }), nil)
		})
		if err != nil {
			return err
		}
		if open, err := r.opening(ctx); err != nil || open.Code != "" {
			return err
		}
		if err := r.ShutDoor(ctx); err != nil {
			return err
		}
		_, err = r.openings.Create(ctx, doorID, opening{typed.NewCode(doorCodeLength), r.now().Add(doorTime), int(utcOffset.Seconds())})
		return err
	})
}

// ShutDoor ends the door's code. Those who came in stay.
func (r *Roster) ShutDoor(ctx context.Context) error { return r.openings.Delete(ctx, doorID) }

func (r *Roster) knock(ctx context.Context, code string) (opening, error) {
	open, err := r.opening(ctx)
	if err == nil && (open.Code == "" || subtle.ConstantTimeCompare([]byte(typed.Normal(code)), []byte(open.Code)) != 1) {
		err = ErrDoorShut
	}
	return open, err
}

// NamesAtDoor returns the ticked names to someone who has the door's code.
func (r *Roster) NamesAtDoor(ctx context.Context, code string) ([]DoorName, error) {
	if _, err := r.knock(ctx, code); err != nil {
		return nil, err
	}
	door, err := r.Door(ctx)
	return slices.DeleteFunc(door.Names, func(name DoorName) bool { return !name.Ticked }), err
}

// TakeName gives the first to ask for a name at the door a limited token, until the host's day ends.
// The name is taken before a token is issued, so that those who come second displace nobody's.
func (r *Roster) TakeName(ctx context.Context, code, id string) (players.Grant, error) {
	open, err := r.knock(ctx, code)
	if err != nil {
		return players.Grant{}, err
	}
	ours := tap{ID: rand.Text(), Ends: open.dayEnd(r.now())}
	_, err = r.records.Update(ctx, id, func(rec *record) error {
		switch {
		case !rec.atTheDoor():
			return ErrNotFound
		case rec.taken(r.now()) && rec.Tap.ID != ours.ID:
			return ErrNameTaken
		}
		rec.Tap = ours
		return nil
	})
	if err != nil {
		return players.Grant{}, ifMissing(err, ErrNotFound)
	}
	grant, err := r.players.Issue(ctx, id, players.Terms{Ends: ours.Ends, Limited: true})
	if err != nil {
		return players.Grant{}, errors.Join(err, r.free(ctx, id, ours))
	}
	_, err = r.records.Update(ctx, id, func(rec *record) error {
		if rec.Tap.ID != ours.ID { // A host has undone it meanwhile.
			return ErrNameTaken
		}
		rec.Tap.Token = players.TokenHash(grant.Token)
		return nil
	})
	if err != nil {
		return players.Grant{}, errors.Join(ifMissing(err, ErrNotFound), r.revoke(ctx, grant))
	}
	return grant, nil
}

// UndoTap ends a member's sign-in at the door, if they have one, and frees their name.
func (r *Roster) UndoTap(ctx context.Context, id string) error {
	for {
		rec, err := r.records.Get(ctx, id)
		if err == nil && rec.Tap.Token != "" {
			err = r.players.Revoke(ctx, id, rec.Tap.Token)
		}
		if err == nil {
			err = r.free(ctx, id, rec.Tap)
		}
		if !errors.Is(err, errTapIssued) {
			return ifMissing(err, ErrNotFound)
		}
	}
}

var errTapIssued = errors.New("the tap has been given a token meanwhile")

func (r *Roster) free(ctx context.Context, id string, seen tap) error {
	_, err := r.records.Update(ctx, id, func(rec *record) error {
		switch {
		case rec.Tap.ID != seen.ID:
		case rec.Tap.Token != seen.Token:
			return errTapIssued
		default:
			rec.Tap = tap{}
		}
		return nil
	})
	return err
}
