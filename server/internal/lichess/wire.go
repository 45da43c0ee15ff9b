package lichess

import "github.com/chessroom/chessroom/chess"

// The shapes of lichess's OpenAPI description. Fields that are ours are marked as extra.

type success struct {
	OK bool `json:"ok"`
}

type failure struct {
	Error string `json:"error"`
	Code  string `json:"code"` // extra: as under /api/v1
}

type variant struct {
	Key   string `json:"key"`
	Name  string `json:"name"`
	Short string `json:"short"`
}

type status struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

type perfName struct {
	Icon string `json:"icon"`
	Name string `json:"name"`
}

// lightUser is how most answers name someone.
type lightUser struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
}

type ratedUser struct {
	lightUser
	Rating      int  `json:"rating,omitempty"`
	Provisional bool `json:"provisional,omitempty"`
	AILevel     int  `json:"aiLevel,omitempty"`
}

type user struct {
	ID        string          `json:"id"`
	Username  string          `json:"username"`
	Title     string          `json:"title,omitempty"`
	Perfs     map[string]perf `json:"perfs"`
	CreatedAt int64           `json:"createdAt"`
	URL       string          `json:"url"`
}

type perf struct {
	Games       int  `json:"games"`
	Rating      int  `json:"rating"`
	Deviation   int  `json:"rd"`
	Progress    int  `json:"prog"`
	Provisional bool `json:"prov"`
}

type userStatus struct {
	lightUser
	Online  bool `json:"online,omitempty"`
	Playing bool `json:"playing,omitempty"`
}

type tokenInfo struct {
	UserID  string `json:"userId"`
	Scopes  string `json:"scopes"`
	Expires *int64 `json:"expires"`
}

// gameHead is what every description of a game has.
type gameHead struct {
	ID      string  `json:"id"`
	Variant variant `json:"variant"`
	Speed   string  `json:"speed"`
	Rated   bool    `json:"rated"`
}

type gameFull struct {
	Type string `json:"type"`
	gameHead
	Perf         perfName   `json:"perf"`
	Clock        *gameClock `json:"clock,omitempty"`
	DaysPerTurn  int        `json:"daysPerTurn,omitempty"`
	CreatedAt    int64      `json:"createdAt"`
	White        ratedUser  `json:"white"`
	Black        ratedUser  `json:"black"`
	InitialFEN   string     `json:"initialFen"`
	TournamentID string     `json:"tournamentId,omitempty"`
	State        gameState  `json:"state"`
	IsMyTurn     bool       `json:"isMyTurn"` // extra
}

type gameClock struct {
	InitialMs   int64 `json:"initial"`
	IncrementMs int64 `json:"increment"`
}

type gameState struct {
	Type string `json:"type"`
	standing
	WhiteMs          int64       `json:"wtime"`
	BlackMs          int64       `json:"btime"`
	WhiteIncrementMs int64       `json:"winc"`
	BlackIncrementMs int64       `json:"binc"`
	Expiration       *expiration `json:"expiration,omitempty"`

	Ply        int      `json:"ply"`        // extra
	FEN        string   `json:"fen"`        // extra
	LegalMoves []string `json:"legalMoves"` // extra
	IsMyTurn   bool     `json:"isMyTurn"`   // extra
}

// standing is the part of a state whose change is news.
type standing struct {
	Moves         string `json:"moves"`
	Status        string `json:"status"`
	Winner        string `json:"winner,omitempty"`
	WhiteDraw     bool   `json:"wdraw,omitempty"`
	BlackDraw     bool   `json:"bdraw,omitempty"`
	WhiteTakeback bool   `json:"wtakeback,omitempty"`
	BlackTakeback bool   `json:"btakeback,omitempty"`
	Paused        bool   `json:"paused,omitempty"` // extra
}

type expiration struct {
	IdleMs   int64 `json:"idleMillis"`
	ToMoveMs int64 `json:"millisToMove"`
}

type chatLine struct {
	Type     string `json:"type"`
	Room     string `json:"room"`
	Username string `json:"username"`
	Text     string `json:"text"`
}

type pastChatLine struct {
	User string `json:"user"`
	Text string `json:"text"`
}

type opponentGone struct {
	Type              string `json:"type"`
	Gone              bool   `json:"gone"`
	ClaimWinInSeconds *int64 `json:"claimWinInSeconds,omitempty"`
}

type gameEvent struct {
	Type string  `json:"type"`
	Game ownGame `json:"game"`
}

// ownGame is a game as one of its players sees it.
type ownGame struct {
	gameHead
	GameID       string        `json:"gameId"`
	FullID       string        `json:"fullId"`
	Perf         string        `json:"perf"`
	Source       string        `json:"source"`
	Status       status        `json:"status"`
	Color        chess.Color   `json:"color"`
	FEN          string        `json:"fen"`
	LastMove     string        `json:"lastMove"`
	HasMoved     bool          `json:"hasMoved"`
	IsMyTurn     bool          `json:"isMyTurn"`
	SecondsLeft  *int64        `json:"secondsLeft,omitempty"`
	Opponent     opponent      `json:"opponent"`
	Winner       string        `json:"winner,omitempty"`
	TournamentID string        `json:"tournamentId,omitempty"`
	Compat       compatibility `json:"compat"`
}

type opponent struct {
	ID       *string `json:"id"` // nil for the computer
	Username string  `json:"username"`
	Rating   int     `json:"rating,omitempty"`
	AILevel  int     `json:"ai,omitempty"`
}

// compatibility says through which APIs a game can be played.
type compatibility struct {
	Bot   bool `json:"bot"`
	Board bool `json:"board"`
}

var throughBoth = compatibility{Bot: true, Board: true}

type nowPlaying struct {
	Games  []ownGame `json:"nowPlaying"`
	MyTurn int       `json:"nbMyTurn"`
}

type computerGame struct {
	gameHead
	FullID    string      `json:"fullId"`
	Perf      string      `json:"perf"`
	Source    string      `json:"source"`
	Status    status      `json:"status"`
	FEN       string      `json:"fen"`
	Turns     int         `json:"turns"`
	Turn      chess.Color `json:"player"`
	CreatedAt int64       `json:"createdAt"`
}

type challengeEvent struct {
	Type      string        `json:"type"`
	Challenge challengeView `json:"challenge"`
	Compat    compatibility `json:"compat"`
}

type challengeView struct {
	gameHead
	URL              string      `json:"url"`
	Status           string      `json:"status"`
	Challenger       ratedUser   `json:"challenger"`
	Challenged       ratedUser   `json:"destUser"`
	Direction        string      `json:"direction"`
	TimeControl      timeControl `json:"timeControl"`
	Color            string      `json:"color"`
	FinalColor       chess.Color `json:"finalColor"`
	Perf             perfName    `json:"perf"`
	InitialFEN       string      `json:"initialFen,omitempty"`
	DeclineReason    string      `json:"declineReason,omitempty"`
	DeclineReasonKey string      `json:"declineReasonKey,omitempty"`
}

type timeControl struct {
	Type             string `json:"type"`
	LimitSeconds     *int64 `json:"limit,omitempty"`
	IncrementSeconds *int64 `json:"increment,omitempty"`
	Show             string `json:"show,omitempty"`
	DaysPerTurn      int    `json:"daysPerTurn,omitempty"`
}

type challengeList struct {
	In  []challengeView `json:"in"`
	Out []challengeView `json:"out"`
}

type challengeDone struct {
	Done string `json:"done"`
}

type openSeek struct {
	ID string `json:"id"`
}

type exportedGame struct {
	ID          string                    `json:"id"`
	Rated       bool                      `json:"rated"`
	Variant     string                    `json:"variant"`
	Speed       string                    `json:"speed"`
	Perf        string                    `json:"perf"`
	CreatedAt   int64                     `json:"createdAt"`
	LastMoveAt  int64                     `json:"lastMoveAt"`
	Status      string                    `json:"status"`
	Players     map[string]exportedPlayer `json:"players"`
	InitialFEN  string                    `json:"initialFen,omitempty"`
	Winner      string                    `json:"winner,omitempty"`
	Opening     *exportedOpening          `json:"opening,omitempty"`
	Moves       *string                   `json:"moves,omitempty"`  // in SAN
	Clocks      []int64                   `json:"clocks,omitempty"` // in centiseconds
	PGN         string                    `json:"pgn,omitempty"`
	Clock       *exportedClock            `json:"clock,omitempty"`
	DaysPerTurn int                       `json:"daysPerTurn,omitempty"`
}

type exportedPlayer struct {
	User    *lightUser `json:"user,omitempty"`
	Rating  int        `json:"rating,omitempty"`
	AILevel int        `json:"aiLevel,omitempty"`
}

type exportedOpening struct {
	ECO  string `json:"eco"`
	Name string `json:"name"`
}

// exportedClock is in seconds.
type exportedClock struct {
	Initial   int64 `json:"initial"`
	Increment int64 `json:"increment"`
	Total     int64 `json:"totalTime"`
}
