package server

import (
	"net/http"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/admin"
	"github.com/chessroom/chessroom/internal/club/bots"
	"github.com/chessroom/chessroom/internal/club/challenge"
	"github.com/chessroom/chessroom/internal/club/classlist"
	"github.com/chessroom/chessroom/internal/club/members"
	"github.com/chessroom/chessroom/internal/club/pairing"
	"github.com/chessroom/chessroom/internal/club/settings"
	"github.com/chessroom/chessroom/internal/club/tournament"
	"github.com/chessroom/chessroom/internal/club/tournament/director"
	"github.com/chessroom/chessroom/internal/learn/analysis"
	"github.com/chessroom/chessroom/internal/learn/gametree"
	"github.com/chessroom/chessroom/internal/learn/lessons"
	"github.com/chessroom/chessroom/internal/learn/practice"
	"github.com/chessroom/chessroom/internal/learn/review"
	"github.com/chessroom/chessroom/internal/learn/sets"
	"github.com/chessroom/chessroom/internal/learn/tutor"
	"github.com/chessroom/chessroom/internal/names"
	"github.com/chessroom/chessroom/internal/players"
	"github.com/chessroom/chessroom/internal/searchpool"
	"github.com/chessroom/chessroom/rooms"
	"github.com/chessroom/chessroom/server/internal/account"
	"github.com/chessroom/chessroom/server/internal/host"
	"github.com/chessroom/chessroom/server/internal/progress"
	"github.com/chessroom/chessroom/server/internal/ratings"
	"github.com/chessroom/chessroom/server/internal/web"
)

// errorCodes gives other packages' errors their status and code. The first match wins, and the
// error's own text is the message. A status matters only where HTTP can meet the error.
var errorCodes = []web.ErrorCode{
	{Err: chess.ErrBadPosition, Status: http.StatusBadRequest, Code: "bad_position"},
	{Err: chess.ErrIllegalMove, Status: http.StatusBadRequest, Code: "illegal_move"},

	{Err: ai.ErrGameOver, Status: http.StatusBadRequest, Code: "game_over"},
	{Err: searchpool.ErrBusy, Status: http.StatusServiceUnavailable, Code: web.CodeUnavailable},
	{Err: analysis.ErrTooLong, Status: http.StatusRequestEntityTooLarge, Code: web.CodeTooLarge},
	{Err: analysis.ErrNotInTree, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: review.ErrNotFound, Status: http.StatusNotFound, Code: "review_not_found"},
	{Err: tutor.ErrGameRunning, Status: http.StatusConflict, Code: "game_running"},
	{Err: tutor.ErrNoHint, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: practice.ErrBadRequest, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: practice.ErrStale, Status: http.StatusConflict, Code: "stale_puzzle"},
	{Err: sets.ErrNotFound, Status: http.StatusNotFound, Code: "set_not_found"},
	{Err: sets.ErrNoPuzzle, Status: http.StatusConflict, Code: "stale_puzzle"},
	{Err: sets.ErrEmpty, Status: http.StatusConflict, Code: "set_empty"},
	{Err: sets.ErrFull, Status: http.StatusRequestEntityTooLarge, Code: web.CodeTooLarge},
	{Err: progress.ErrPrivate, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: lessons.ErrNotFound, Status: http.StatusNotFound, Code: "exercise_not_found"},
	{Err: lessons.ErrTooLong, Status: http.StatusRequestEntityTooLarge, Code: web.CodeTooLarge},
	{Err: gametree.ErrBadPGN, Status: http.StatusBadRequest, Code: "bad_pgn"},
	{Err: gametree.ErrTooLarge, Status: http.StatusRequestEntityTooLarge, Code: web.CodeTooLarge},

	{Err: names.ErrInvalid, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: names.ErrTooLong, Status: http.StatusRequestEntityTooLarge, Code: web.CodeTooLarge},

	{Err: players.ErrUnknown, Status: http.StatusUnauthorized, Code: web.CodeUnauthorized},
	{Err: players.ErrBlocked, Status: http.StatusForbidden, Code: "blocked"},
	{Err: players.ErrLimited, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: account.ErrNotRemembered, Status: http.StatusNotFound, Code: "not_remembered"},
	{Err: account.ErrHostRemembered, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: account.ErrTooManyPeople, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: players.ErrTransferNotFound, Status: http.StatusNotFound, Code: "transfer_not_found"},

	{Err: members.ErrNotFound, Status: http.StatusNotFound, Code: "member_not_found"},
	{Err: members.ErrHostCodeNotFound, Status: http.StatusNotFound, Code: "host_code_not_found"},
	{Err: members.ErrLastHost, Status: http.StatusConflict, Code: "last_host"},
	{Err: members.ErrCardNotFound, Status: http.StatusNotFound, Code: "card_not_found"},
	{Err: members.ErrFull, Status: http.StatusConflict, Code: "too_many_members"},
	{Err: members.ErrAddedAlready, Status: http.StatusConflict, Code: "already_members"},
	{Err: members.ErrMemberAlready, Status: http.StatusConflict, Code: "already_members"},
	{Err: members.ErrDoorShut, Status: http.StatusNotFound, Code: "door_not_found"},
	{Err: members.ErrNameTaken, Status: http.StatusConflict, Code: "name_taken"},
	{Err: classlist.ErrInvalid, Status: http.StatusBadRequest, Code: web.CodeBadRequest},

	{Err: members.ErrIsBot, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: bots.ErrForbidden, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: bots.ErrCannotUpgrade, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: bots.ErrOwnsNone, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: bots.ErrBadName, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: bots.ErrTaken, Status: http.StatusConflict, Code: "name_taken"},
	{Err: bots.ErrTooMany, Status: http.StatusConflict, Code: "too_many_bots"},
	{Err: bots.ErrNoBot, Status: http.StatusNotFound, Code: "bot_not_found"},
	{Err: bots.ErrNotFound, Status: http.StatusNotFound, Code: "player_not_found"},
	{Err: bots.ErrAmbiguous, Status: http.StatusNotFound, Code: "player_not_found"},
	{Err: challenge.ErrNotFound, Status: http.StatusNotFound, Code: "challenge_not_found"},
	{Err: challenge.ErrSettled, Status: http.StatusConflict, Code: "challenge_settled"},
	{Err: challenge.ErrBadRequest, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: challenge.ErrRefused, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: challenge.ErrTooMany, Status: http.StatusTooManyRequests, Code: web.CodeRateLimited},

	{Err: admin.ErrNoPlayer, Status: http.StatusNotFound, Code: "player_not_found"},
	{Err: host.ErrIsHost, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: settings.ErrNameFixed, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: settings.ErrBadChat, Status: http.StatusBadRequest, Code: web.CodeBadRequest},

	{Err: director.ErrNotFound, Status: http.StatusNotFound, Code: "tournament_not_found"},
	{Err: director.ErrNotOrganiser, Status: http.StatusForbidden, Code: "not_organiser"},
	{Err: director.ErrNotHost, Status: http.StatusForbidden, Code: "not_host"},
	{Err: director.ErrTooMany, Status: http.StatusTooManyRequests, Code: web.CodeRateLimited},
	{Err: director.ErrDamaged, Status: http.StatusConflict, Code: "damaged"},
	{Err: tournament.ErrBadRequest, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: tournament.ErrNotAllowed, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: tournament.ErrNoBoard, Status: http.StatusNotFound, Code: "board_not_found"},
	{Err: tournament.ErrNoPlayer, Status: http.StatusNotFound, Code: "player_not_found"},
	{Err: tournament.ErrWrongStage, Status: http.StatusConflict, Code: "wrong_stage"},
	{Err: tournament.ErrFull, Status: http.StatusConflict, Code: "tournament_full"},
	{Err: tournament.ErrPreviewStale, Status: http.StatusConflict, Code: "preview_stale"},
	{Err: pairing.ErrRoundOpen, Status: http.StatusConflict, Code: "round_open"},
	{Err: pairing.ErrNoPairing, Status: http.StatusConflict, Code: "no_pairing"},
	{Err: pairing.ErrFewPlayers, Status: http.StatusConflict, Code: "no_pairing"},

	{Err: ratings.ErrPrivateRating, Status: http.StatusForbidden, Code: "not_allowed"},
	{Err: ratings.ErrPrivateResults, Status: http.StatusForbidden, Code: "not_allowed"},

	{Err: rooms.ErrDamaged, Status: http.StatusConflict, Code: "damaged"}, // No 5xx, which invites a retry.
	{Err: rooms.ErrBadRequest, Status: http.StatusBadRequest, Code: web.CodeBadRequest},
	{Err: rooms.ErrTooLarge, Status: http.StatusRequestEntityTooLarge, Code: web.CodeTooLarge},
	{Err: rooms.ErrNoPlayer, Status: http.StatusUnauthorized, Code: web.CodeUnauthorized},
	{Err: rooms.ErrTooManyRooms, Status: http.StatusTooManyRequests, Code: web.CodeRateLimited},
	{Err: rooms.ErrUnavailable, Status: http.StatusServiceUnavailable, Code: web.CodeUnavailable},
	{Err: rooms.ErrRoomExists, Status: http.StatusConflict, Code: "room_exists"},
	{Err: rooms.ErrRoomNotFound, Status: http.StatusNotFound, Code: "room_not_found"},
	{Err: rooms.ErrGameNotFound, Status: http.StatusNotFound, Code: "game_not_found"},
	{Err: rooms.ErrRoomFull, Status: http.StatusConflict, Code: "room_full"},
	{Err: rooms.ErrNotSeated, Status: http.StatusForbidden, Code: "not_seated"},
	{Err: rooms.ErrNotPlaying, Status: http.StatusConflict, Code: "not_playing"},
	{Err: rooms.ErrNotYourTurn, Status: http.StatusConflict, Code: "not_your_turn"},
	{Err: rooms.ErrStalePly, Status: http.StatusConflict, Code: "stale_ply"},
	{Err: rooms.ErrStaleGame, Status: http.StatusConflict, Code: "stale_game"},
	{Err: rooms.ErrNoOffer, Status: http.StatusConflict, Code: "no_offer"},
	{Err: rooms.ErrTooEarly, Status: http.StatusConflict, Code: "too_early"},
	{Err: rooms.ErrNotAllowed, Status: http.StatusForbidden, Code: "not_allowed"},
}
