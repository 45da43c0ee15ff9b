package rooms

import "github.com/chessroom/chessroom/rooms/internal/referee"

// What watchers see. The referee declares these types, and describes their fields.

// Status is the stage that a game, and so its room, is at.
type Status = referee.Status

// The stages of a game.
const (
	Waiting  = referee.Waiting
	Playing  = referee.Playing
	Finished = referee.Finished
)

// Room is a room as everyone in it sees it.
type Room = referee.Room

// Player is a person, or the computer at some strength.
type Player = referee.Player

// Seat is a player in a room.
type Seat = referee.Seat

// Consent is a room's state while a newcomer must ask a player for a seat.
type Consent = referee.Consent

// Offer is a proposal that waits for the opponent's answer.
type Offer = referee.Offer

// Exhibition describes a room in which the computer plays itself.
type Exhibition = referee.Exhibition

// Terms are the rules of a game that was arranged for its players.
type Terms = referee.Terms

// GameSummary is a game without its moves.
type GameSummary = referee.GameSummary

// Game is a whole game, waiting, running or finished.
type Game = referee.Game

// GameTime is a room's time control, with what it gives each colour in one game.
type GameTime = referee.GameTime

// Move is one ply, with the position after it.
type Move = referee.Move

// Clock is both players' time at the moment of reading.
type Clock = referee.Clock

// Opening names a game's opening.
type Opening = referee.Opening

// Result is how a game ended.
type Result = referee.Result

// Reason is why a game ended.
type Reason = referee.Reason

// The reasons for a result. The first five are those of chess.Ending.
const (
	Checkmate    = referee.Checkmate
	Stalemate    = referee.Stalemate
	Insufficient = referee.Insufficient
	Threefold    = referee.Threefold
	Fifty        = referee.Fifty
	Agreement    = referee.Agreement
	Resignation  = referee.Resignation
	Timeout      = referee.Timeout
	Abandoned    = referee.Abandoned
	Forfeit      = referee.Forfeit      // the loser of an arranged game left or stayed away before both had moved
	Length       = referee.Length       // a draw at the limit of plies
	Adjudication = referee.Adjudication // a tournament's organiser gave the result
	Aborted      = referee.Aborted
	Unfinished   = referee.Unfinished // the room expired or was closed, or an exhibition was ended
)

// MoveNews is a move that has been stored, with what it changed.
type MoveNews = referee.MoveNews

// LobbyRoom is a room as the lobby lists it. Its status is Waiting whenever a seat is free.
type LobbyRoom = referee.LobbyRoom

// LobbyGame is a listed room's game, once it has ended.
type LobbyGame = referee.LobbyGame
