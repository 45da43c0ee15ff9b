package members

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/typed"
	"github.com/chessroom/chessroom/internal/words"
)

// MaxMembers is the most that a club can have, not counting hosts who are not members.
const MaxMembers = 1000

// Refusals to add members. The first two are wrapped.
var (
	ErrFull          = errors.New("too many members")
	ErrAddedAlready  = errors.New("already members")
	ErrMemberAlready = words.Error("member.already", "that player is a member already")
)

// Intake is a list of people to add.
type Intake struct {
	Names []string
	// Key, if set, lets the call be repeated: the same key and names then add nobody twice, and
	// give them new cards.
	Key string
	// Namesakes is how many of Names may be those of members already. More suggest that the list
	// has been added before.
	Namesakes int
}

// Add makes a new player and a card for each name, in order. A refusal adds nobody.
func (r *Roster) Add(ctx context.Context, in Intake) (cards []Card, namesakes []bool, err error) {
	ids, key := make([]string, len(in.Names)), cmp.Or(in.Key, rand.Text())
	for i, name := range in.Names {
		if _, err := names.Player(name); err != nil {
			return nil, nil, err
		}
		ids[i] = uuid.NewSHA1(uuid.Nil, fmt.Appendf(nil, "member %d of %s", i, key)).String()
	}
	err = r.inTurn(ctx, func(ctx context.Context) error {
		others, err := r.roomFor(ctx, ids)
		if err != nil {
			return err
		}
		namesakes = Namesakes(in.Names, others)
		if count := len(slices.DeleteFunc(slices.Clone(namesakes), func(is bool) bool { return !is })); count > in.Namesakes {
			return words.Refuse(ErrAddedAlready, words.New("member.addedAlready",
				`%d of these names are members' already; if they are other people, send that number as "namesakes"`, words.Arg("count", count)))
		}
		cards = make([]Card, len(ids))
		return together(ctx, ids, func(ctx context.Context, i int, id string) (err error) {
			if _, err = r.players.Add(ctx, id, in.Names[i]); err == nil {
				cards[i], err = r.enrol(ctx, id)
			}
			return err
		})
	})
	return cards, namesakes, err
}

// Admit makes a guest a member, with a card. They stay the same player, so they keep their games
// and their sessions. A host who has a card keeps it, and gets an empty one here.
func (r *Roster) Admit(ctx context.Context, id string) (card Card, err error) {
	err = r.inTurn(ctx, func(ctx context.Context) error {
		if _, err := r.roomFor(ctx, []string{id}); err != nil {
			return err
		}
		switch standing, err := r.Of(ctx, id); {
		case err != nil:
			return err
		case standing.Member:
			return ErrMemberAlready
		case standing.HasCard:
			player, err := r.enter(ctx, id, func(rec *record) { rec.Member = true })
			card = Card{ID: id, Name: player.Name}
			return err
		}
		card, err = r.enrol(ctx, id)
		return err
	})
	return card, err
}

func (r *Roster) enrol(ctx context.Context, id string) (Card, error) {
	card := typed.NewCode(cardLength)
	player, err := r.enter(ctx, id, func(rec *record) { rec.Member, rec.Card = true, cardHash(card) })
	return Card{id, player.Name, card}, err
}

// roomFor returns the members other than ids, unless ids would make too many.
func (r *Roster) roomFor(ctx context.Context, ids []string) ([]Person, error) {
	people, err := r.All(ctx)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(people, func(p Person) bool { return !p.Member || slices.Contains(ids, p.ID) })
	if len(others)+len(ids) > MaxMembers {
		return nil, words.Refuse(ErrFull, words.New("member.full", "a club can have %d members, and there is room for %d more",
			words.Arg("max", MaxMembers), words.Arg("room", max(0, MaxMembers-len(others)))))
	}
	return others, nil
}

// Namesakes reports, for each name in a list, whether a member has it. Each member answers for one
// name only, so a second Sam in the list is new to a club with one.
func Namesakes(list []string, people []Person) []bool {
	unmatched := map[string]int{}
	for _, person := range people {
		if person.Member {
			unmatched[names.Key(person.Name)]++
		}
	}
	found := make([]bool, len(list))
	for i, name := range list {
		key := names.Key(name)
		found[i] = unmatched[key] > 0
		unmatched[key]--
	}
	return found
}
