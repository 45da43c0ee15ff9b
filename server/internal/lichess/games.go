package lichess

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/web"
)

const (
	// noClockMs is lichess's time left in a game that has no clock.
	noClockMs = math.MaxInt32

	usualPlaying = 9
	maxPlaying   = 50
)

var errSameDevice = refuse("both sides of this game are played on one device, and this API plays one side")

// table is a game that has begun, and the side that one player has in it. Once the game has left its
// room, Room holds only Game and Status. It is never changed, so goroutines can share it.
type table struct {
	*rooms.Room
	color chess.Color
}

// tableOf refuses a game that is not player's to play through this API.
func tableOf(room *rooms.Room, player string) (table, error) {
	switch g := &room.Game; {
	case g.White == nil || g.Black == nil || g.White.ID != player && g.Black.ID != player:
		return table{}, rooms.ErrGameNotFound
	case g.SameDevice:
		return table{}, errSameDevice
	case g.White.ID == player:
		return table{room, chess.White}, nil
	default:
		return table{room, chess.Black}, nil
	}
}

// readTable returns one of a player's games as the store has it now.
func (a *API) readTable(ctx context.Context, id, player string) (table, error) {
	record, err := a.Games.Game(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !slices.Contains(record.Players, player) {
		return table{}, rooms.ErrGameNotFound
	}
	if err == nil && record.Room != "" {
		if room, err := a.Rooms.Room(ctx, record.Room); err == nil && room.Game.ID == id {
			return tableOf(room, player)
		} else if errors.Is(err, rooms.ErrUnavailable) {
			return table{}, err
		}
	}
	game, err := a.Rooms.Game(ctx, id) // It has ended, or else this says what is wrong.
	if err != nil {
		return table{}, err
	}
	return tableOf(&rooms.Room{Game: *game, Status: game.Status}, player)
}

// ownTable is readTable for the game that a request names. Only one that goes on is beyond KeepGuestsOut.
func (a *API) ownTable(ctx context.Context, c *gin.Context) (table, error) {
	t, err := a.readTable(ctx, web.PathParam(c, "id"), web.PlayerOf(c))
	if err != nil || t.isOver() {
		err = cmp.Or(a.KeepGuestsOut(c), err)
	}
	return t, err
}

// running visits a player's games that are being played, newest first, and ends at an error.
func (a *API) running(ctx context.Context, player string) iter.Seq2[table, error] {
	return func(yield func(table, error) bool) {
		records, err := a.Games.CurrentGames(ctx, player)
		for _, record := range records {
			var room *rooms.Room
			room, err = a.Rooms.Room(ctx, record.Room)
			if errors.Is(err, rooms.ErrRoomNotFound) || errors.Is(err, rooms.ErrDamaged) {
				err = nil
				continue
			}
			if err != nil {
				break
			}
			if t, err := tableOf(room, player); err == nil && t.Game.ID == record.ID && !t.isOver() && !yield(t, nil) {
				return
			}
		}
		if err != nil {
			yield(table{}, err)
		}
	}
}

func (a *API) getPlaying(c *gin.Context) error {
	most, err := web.QueryCount(c, "nb", usualPlaying, maxPlaying)
	if err != nil {
		return err
	}
	return web.Respond(c, http.StatusOK, func(ctx context.Context) (nowPlaying, error) {
		list, v := nowPlaying{Games: []ownGame{}}, a.viewerOf(c)
		for t, err := range a.running(ctx, v.id) {
			if err != nil {
				return list, err
			}
			game, err := a.ownGame(ctx, v, t)
			if err != nil {
				return list, err
			}
			if list.Games = append(list.Games, game); game.IsMyTurn {
				list.MyTurn++
			}
		}
		slices.SortStableFunc(list.Games, func(a, b ownGame) int { return cmp.Compare(a.slack(), b.slack()) })
		list.Games = list.Games[:min(most, len(list.Games))]
		return list, nil
	})
}

// slack is least for the most urgent game.
func (g ownGame) slack() int64 {
	switch {
	case !g.IsMyTurn:
		return math.MaxInt64
	case g.SecondsLeft == nil:
		return noClockMs
	default:
		return *g.SecondsLeft
	}
}

func (t table) isOver() bool   { return t.Game.Result != nil }
func (t table) isMyTurn() bool { return !t.isOver() && !t.Paused && t.Game.Turn == t.color }

// lastOwnPly is the index of the player's last move, and negative if they have made none.
func (t table) lastOwnPly() int {
	if t.Game.Turn == t.color {
		return t.Game.Plies - 2
	}
	return t.Game.Plies - 1
}

func (t table) isOffered(kind rooms.Kind, by chess.Color) bool {
	return slices.Contains(t.Offers, rooms.Offer{Kind: kind, By: by})
}

// seat is nil once the game has left its room, or the player has.
func (t table) seat(color chess.Color) *rooms.Seat { return [...]*rooms.Seat{t.White, t.Black}[color] }

func (t table) player(color chess.Color) *rooms.Player {
	return [...]*rooms.Player{t.Game.White, t.Game.Black}[color]
}

func (t table) timeLeftMs(color chess.Color) int64 {
	if t.Game.Clock == nil {
		return noClockMs
	}
	return [...]int64{t.Game.Clock.WhiteMs, t.Game.Clock.BlackMs}[color]
}

func (t table) tournament() string {
	if t.Terms == nil {
		return ""
	}
	return t.Terms.Tournament
}

// after returns the table as a move leaves it. Only the latest table of a game may be given one.
func (t table) after(move *rooms.MoveNews) table {
	room := *t.Room
	g := &room.Game
	// The room follows if the move has ended an offer, but the bot is to hear of both at once.
	room.Offers = slices.DeleteFunc(slices.Clone(room.Offers), func(o rooms.Offer) bool {
		return o.By != g.Turn || o.Kind == rooms.Takeback
	})
	g.Moves, g.Plies, g.Turn = append(g.Moves, move.Move), move.Ply, g.Turn.Other()
	g.FEN, g.Legal, g.Clock, room.FirstMoveInMs = move.FEN, move.Legal, move.Clock, move.FirstMoveInMs
	return table{&room, t.color}
}

func (t table) state() gameState {
	g := &t.Game
	var moves strings.Builder
	for ply, move := range g.Moves {
		if ply > 0 {
			moves.WriteByte(' ')
		}
		moves.WriteString(move.UCI)
	}
	state := gameState{
		Type: "gameState",
		standing: standing{
			Moves: moves.String(), Status: statusOf(g).Name, Winner: winnerOf(g), Paused: t.Paused,
			WhiteDraw: t.isOffered(rooms.Draw, chess.White), WhiteTakeback: t.isOffered(rooms.Takeback, chess.White),
			BlackDraw: t.isOffered(rooms.Draw, chess.Black), BlackTakeback: t.isOffered(rooms.Takeback, chess.Black),
		},
		WhiteMs: t.timeLeftMs(chess.White), BlackMs: t.timeLeftMs(chess.Black),
		Ply: g.Plies, FEN: g.FEN, LegalMoves: g.Legal, IsMyTurn: t.isMyTurn(),
	}
	if clock := clockOf(g); clock != nil {
		state.WhiteIncrementMs, state.BlackIncrementMs = clock.IncrementMs, clock.IncrementMs
	}
	if t.FirstMoveInMs != nil {
		state.Expiration = &expiration{ToMoveMs: *t.FirstMoveInMs}
	}
	return state
}

func (a *API) gameFull(ctx context.Context, v viewer, t table) (gameFull, error) {
	g := &t.Game
	people, err := a.playersOf(ctx, v, g)
	head := headOfGame(g)
	full := gameFull{
		Type: "gameFull", gameHead: head, Perf: head.perfName(), CreatedAt: valueOf(g.StartedAt),
		White: people.side(g.White), Black: people.side(g.Black), InitialFEN: g.InitialFEN,
		TournamentID: t.tournament(), State: t.state(), IsMyTurn: t.isMyTurn(),
	}
	if head.Variant == standard {
		full.InitialFEN = startPosition
	}
	if clock := clockOf(g); isRealTime(clock) {
		full.Clock = &gameClock{clock.InitialMs, clock.IncrementMs}
	} else if clock != nil {
		full.DaysPerTurn = clock.DaysPerMove
	}
	return full, err
}

func (a *API) ownGame(ctx context.Context, v viewer, t table) (ownGame, error) {
	g := &t.Game
	people, err := a.playersOf(ctx, v, g)
	head, other := headOfGame(g), people.side(t.player(t.color.Other()))
	game := ownGame{
		gameHead: head, GameID: g.ID, FullID: g.ID, Perf: head.perf(), Source: "friend", Status: statusOf(g),
		Color: t.color, FEN: g.FEN, HasMoved: t.lastOwnPly() >= 0, IsMyTurn: t.isMyTurn(),
		Opponent: opponent{ID: &other.ID, Username: other.Name, Rating: other.Rating, AILevel: other.AILevel},
		Winner:   winnerOf(g), TournamentID: t.tournament(), Compat: throughBoth,
	}
	if g.Plies > 0 {
		game.LastMove = g.Moves[g.Plies-1].UCI
	}
	if g.Clock != nil {
		game.SecondsLeft = new(t.timeLeftMs(t.color) / msPerSecond)
	}
	if other.AILevel != 0 {
		game.Source, game.Opponent.ID = "ai", nil
	} else if g.Round != "" {
		game.Source = "tournament"
	}
	return game, err
}
