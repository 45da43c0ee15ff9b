package admin

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/onlooker"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
)

// The most people in a list.
const (
	maxHere  = 2000
	maxFound = 100
)

// Person is a player as a host sees them.
type Person struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	JoinedAt int64  `json:"joinedAt"`
	Member   bool   `json:"member"`
	Host     bool   `json:"host"`
	Blocked  bool   `json:"blocked"`
	Bot      bool   `json:"bot,omitempty"`
	settings.Restriction
	Activity *Activity        `json:"activity,omitempty"` // only in the list of who is here
	Owner    *onlooker.Player `json:"owner,omitempty"`    // who made this bot; in no list
}

// People is a list that may have been cut short.
type People struct {
	People []Person `json:"people"`
	Total  int      `json:"total"`
}

// Doing is the kind of an Activity.
type Doing string

// What someone can be doing.
const (
	Elsewhere Doing = "elsewhere" // on a page that is no room
	Watching  Doing = "watching"
	Finished  Doing = "finished" // still seated at a game that is over
	Waiting   Doing = "waiting"
	Playing   Doing = "playing"
)

// leastTellingFirst says which is shown of someone with several tabs open.
var leastTellingFirst = []Doing{Elsewhere, Watching, Finished, Waiting, Playing}

// Activity is what someone who is here is doing.
type Activity struct {
	Doing    Doing            `json:"doing"`
	Room     string           `json:"room,omitempty"`
	Opponent *onlooker.Player `json:"opponent,omitempty"`
}

// Here returns, by name, the players who are connected and those whom the store has in a room.
func (o *Office) Here(ctx context.Context, connected []string) (People, error) {
	activities, err := o.activities(ctx, connected)
	if err != nil {
		return People{}, err
	}
	ids := slices.Collect(maps.Keys(activities))
	// It asks the store, so that a host sees their own change at once.
	found, err := o.backend.Store.Players(ctx, ids)
	if err != nil {
		return People{}, err
	}
	var here []store.Player
	for _, player := range found {
		if !player.Erased && !player.Blocked {
			here = append(here, player)
		}
	}
	restrictions, err := o.restrictions.All(ctx)
	if err != nil {
		return People{}, err
	}
	list, err := o.describeAll(ctx, here, restrictions, maxHere)
	for i, person := range list.People {
		list.People[i].Activity = new(activities[person.ID])
	}
	return list, err
}

// activities has an entry for everyone who is online, and for each visit without a session.
func (o *Office) activities(ctx context.Context, online []string) (map[string]Activity, error) {
	keys, err := o.backend.Store.VisitedRooms(ctx)
	if err != nil {
		return nil, err
	}
	glimpses, err := o.visited().Look(ctx, keys)
	if err != nil {
		return nil, err
	}
	activities := make(map[string]Activity, len(online))
	for _, id := range online {
		activities[id] = Activity{Doing: Elsewhere}
	}
	for _, room := range glimpses {
		for _, id := range room.Visitors {
			found := activityIn(room, id)
			if slices.Index(leastTellingFirst, found.Doing) > slices.Index(leastTellingFirst, activities[id].Doing) {
				activities[id] = found
			}
		}
	}
	return activities, nil
}

var seatedDoing = map[rooms.Status]Doing{rooms.Waiting: Waiting, rooms.Playing: Playing, rooms.Finished: Finished}

func activityIn(room onlooker.Glimpse, id string) Activity {
	seated := seatedDoing[rooms.Status(room.Status)]
	switch {
	case room.White != nil && room.White.ID == id:
		return Activity{seated, room.Name, room.Black}
	case room.Black != nil && room.Black.ID == id:
		return Activity{seated, room.Name, room.White}
	default:
		return Activity{Doing: Watching, Room: room.Name}
	}
}

// Search returns the players whose names contain text, here or away. With no text it returns those
// who are blocked or muted, whom a host would otherwise have to remember.
func (o *Office) Search(ctx context.Context, text string) (People, error) {
	restrictions, err := o.restrictions.All(ctx)
	if err != nil {
		return People{}, err
	}
	matches := nameHas(text)
	if names.Key(text) == "" {
		matches = func(p store.Player) bool { return p.Blocked || restrictions[p.ID].Muted }
	}
	found, err := o.playersWho(ctx, matches)
	if err != nil {
		return People{}, err
	}
	return o.describeAll(ctx, found, restrictions, maxFound)
}

func (o *Office) describeAll(ctx context.Context, all []store.Player, restrictions map[string]settings.Restriction, limit int) (People, error) {
	roster, err := o.roster.All(ctx)
	if err != nil {
		return People{}, err
	}
	standings := make(map[string]members.Standing, len(roster))
	for _, entry := range roster {
		standings[entry.ID] = entry.Standing
	}
	people, keys := make([]Person, len(all)), make(map[string]string, len(all))
	for i, player := range all {
		people[i], keys[player.ID] = personOf(player, standings[player.ID], restrictions[player.ID]), names.Key(player.Name)
	}
	slices.SortFunc(people, func(a, b Person) int { return cmp.Or(cmp.Compare(keys[a.ID], keys[b.ID]), cmp.Compare(a.ID, b.ID)) })
	return People{people[:min(limit, len(people))], len(people)}, nil
}

// Person returns one player, or ErrNoPlayer.
func (o *Office) Person(ctx context.Context, id string) (Person, error) {
	player, err := o.player(ctx, id)
	if err != nil {
		return Person{}, err
	}
	standing, err := o.roster.Of(ctx, id)
	if err != nil {
		return Person{}, err
	}
	restriction, err := o.restrictions.Of(ctx, id)
	if err != nil {
		return Person{}, err
	}
	person := personOf(player, standing, restriction)
	if player.Owner == "" {
		return person, nil
	}
	owner, err := o.player(ctx, player.Owner)
	if err == nil {
		person.Owner = &onlooker.Player{ID: owner.ID, Name: owner.Name}
	} else if !errors.Is(err, ErrNoPlayer) {
		return Person{}, err
	}
	return person, nil
}

func (o *Office) player(ctx context.Context, id string) (store.Player, error) {
	found, err := o.backend.Store.Players(ctx, []string{id})
	if err != nil {
		return store.Player{}, err
	}
	player, known := found[id]
	if !known || player.Erased {
		return store.Player{}, ErrNoPlayer
	}
	return player, nil
}

func personOf(p store.Player, standing members.Standing, restriction settings.Restriction) Person {
	return Person{
		ID: p.ID, Name: p.Name, JoinedAt: p.Created.UnixMilli(), Blocked: p.Blocked, Bot: p.IsBot(),
		Member: standing.Member, Host: standing.Host, Restriction: restriction,
	}
}
