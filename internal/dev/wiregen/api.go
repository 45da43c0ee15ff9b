package main

import (
	"fmt"
	"slices"

	"github.com/chessroom/chessroom/ai"
	"github.com/chessroom/chessroom/chess"
	"github.com/chessroom/chessroom/internal/learn/lessons"
)

// A Go name is written here as "package.Name", and is looked up among these.
var sources = []string{
	"./server/...", "./rooms/...", "./chess/...", "./ai", "./internal/learn/...", "./internal/arranged", "./internal/limits", "./internal/words",
	"./internal/club/...", "./internal/admin", "./internal/chat", "./internal/illegal", "./internal/names", "./internal/onlooker",
	"./internal/players",
}

// roots are the bodies of requests and answers. Whatever they hold follows by itself.
var roots = []string{
	"web.ErrorAnswer",
	"account.ServerConfig", "account.SessionRequest", "account.NewSession", "account.Me",
	"account.RenameRequest", "account.TransferOffer", "account.RememberedPeople",
	"members.MemberList", "members.ClassPreview", "members.EnrolRequest", "members.NewMembers", "members.NewCards",
	"members.Card", "members.DoorRequest", "members.Door", "members.DoorList",
	"rooms.Options", "play.PairingRequest", "play.WhyNot", "rooms.Room", "rooms.Lobby", "rooms.GameList", "rooms.Command",
	"host.Settings", "host.SettingsChange", "host.PlayerChange", "admin.People", "admin.RoomLines", "admin.RecentChat",
	"analysis.Position", "analysis.BestMove", "analysis.Tree", "analysis.Hint",
	"learn.ReviewRequest", "learn.PGNList", "learn.PGNExport", "gametree.Tree",
	"tournaments.CreateRequest", "tournaments.List", "tournaments.Advice", "tournaments.JoinRequest",
	"tournaments.EntrantChange", "tournaments.PresentRequest", "tournaments.ResultRequest", "tournaments.BoardChange",
	"tournaments.RestartRequest", "tournament.RoundRequest", "tournament.Preview",
	"sets.Shelf", "sets.Pick", "sets.PositionRequest", "sets.Intake", "sets.Contents", "sets.Grid", "sets.GivenList", "sets.StepAnswer",
	"practice.NextRequest", "practice.Step", "practice.Standing", "progress.Report",
	"lessons.Course", "lessons.ExerciseAttempt", "lessons.Scene",
	"bots.OnlineBots", "bots.BotRequest", "bots.BotToken", "bots.OwnBots", "bots.Mishaps",
	"challenges.ChallengeRequest", "challenges.Opponents", "challenges.ChallengeSetting",
	"ratings.PlayerRating", "ratings.RatingList", "ratings.Career",
}

// renamed has the types whose Go name is unclear without its package, or is taken.
var renamed = map[string]string{
	"rooms.Options":        "RoomOptions",
	"rooms.spectatorCount": "SpectatorCount",
	"play.currentGames":    "CurrentGames",
	"host.Settings":        "HostSettings",
	"settings.Posted":      "Club",
	"chat.Mode":            "ChatMode",
	"chat.Phrase":          "ChatPhrase",
	"onlooker.Player":      "SeenPlayer",
	"admin.Person":         "HostedPerson",
	"analysis.Move":        "LineMove",
	"analysis.Result":      "PositionResult",
	"analysis.Tree":        "SearchTree",
	"analysis.Node":        "SearchNode",
	"analysis.Outcome":     "SearchOutcome",
	"classlist.Layout":     "ListLayout",
	"classlist.Column":     "ListColumn",
	"classlist.Row":        "ListRow",
	"classlist.Skip":       "ListSkip",
	"classlist.Doubt":      "ListDoubt",
	"review.Move":          "ReviewedMove",
	"review.Side":          "SideSummary",
	"gametree.Tree":        "PgnTree",
	"gametree.Node":        "PgnMove",
	"gametree.Entry":       "PgnEntry",
	"gametree.Fault":       "PgnFault",
	"learn.PGNList":        "PgnList",
	"learn.PGNExport":      "PgnExport",

	"tournament.View":           "Tournament",
	"tournament.Summary":        "TournamentSummary",
	"tournament.Status":         "TournamentStatus",
	"tournament.Settings":       "TournamentSettings",
	"tournament.Clock":          "TournamentClock",
	"tournament.EntrantView":    "Entrant",
	"tournament.RoundView":      "TournamentRound",
	"tournament.BoardView":      "TournamentBoard",
	"tournament.Why":            "BoardWhy",
	"tournament.Cell":           "CrosstableCell",
	"tournament.Gap":            "StandingGap",
	"tournament.Preview":        "RoundPreview",
	"tournament.Call":           "TournamentCall",
	"tournament.You":            "TournamentPart",
	"tournaments.CreateRequest": "TournamentRequest",
	"tournaments.List":          "TournamentList",
	"tournaments.Advice":        "TournamentAdvice",
	"tournaments.Calls":         "TournamentCalls",
	"history.Result":            "BoardResult",
	"history.Outcome":           "BoardOutcome",
	"pairing.Format":            "TournamentFormat",
	"pairing.Suggestion":        "FormatSuggestion",
	"pairing.Fit":               "FitVerdict",

	"sets.Set":             "PuzzleSet",
	"sets.Shelf":           "SetShelf",
	"sets.Pick":            "SetPick",
	"sets.Difficulty":      "SetDifficulty",
	"sets.PositionRequest": "SetPosition",
	"sets.Intake":          "SetIntake",
	"sets.Fault":           "SetFault",
	"sets.Contents":        "SetContents",
	"sets.Card":            "SetCard",
	"sets.Grid":            "SetGrid",
	"sets.Row":             "SetRow",
	"sets.Marks":           "SetMarks",
	"sets.Given":           "GivenSet",
	"sets.GivenList":       "GivenSets",
	"sets.Sheet":           "SetSheet",
	"sets.StepAnswer":      "SetAnswer",
	"sets.Call":            "SetCall",

	"practice.View":        "PuzzleView",
	"practice.Hint":        "PuzzleHint",
	"practice.Step":        "SolvingStep",
	"practice.Answer":      "SolvingAnswer",
	"practice.Why":         "RefutationWhy",
	"practice.NextRequest": "NextPuzzleRequest",
	"practice.Standing":    "PracticeAnswer",
	"practice.State":       "PracticeState",
	"practice.Summary":     "PracticeSummary",
	"practice.Totals":      "PracticeTotals",
	"practice.Count":       "PuzzleCount",
	"practice.Point":       "PuzzleRatingStep",
	"practice.Dealt":       "DealtPuzzle",
	"practice.Source":      "MistakeSource",
	"practice.Report":      "PracticeReport",
	"progress.Report":      "ProgressReport",
	"progress.Games":       "GameTally",

	"lessons.Goal":        "ExerciseGoal",
	"lessons.Scene":       "ExerciseScene",
	"lessons.Answer":      "ExerciseAnswer",
	"lessons.Verdict":     "ExerciseVerdict",
	"lessons.Frame":       "ExerciseFrame",
	"challenge.Status":    "ChallengeStatus",
	"challenge.Reason":    "DeclineReason",
	"challenges.Opponent": "FoundPlayer",

	"ledger.Step":  "RatingStep",
	"wall.News":    "WallChange",
	"wall.Panel":   "WallPanel",
	"wall.Place":   "WallPlace",
	"wall.Board":   "WallBoard",
	"wall.Diagram": "WallDiagram",
}

// A message is one member of a union that the field "type" tells apart.
type message struct {
	tag    string // the constant in that field
	fields string // a struct whose fields stand beside it, if any
	under  string // if set, they stand in a field of this name instead
}

// unions are what the sockets and streams send.
var unions = map[string][]message{
	"CommandReply": {{tag: "web.OK", fields: "web.Reply"}, {tag: "web.Failed", fields: "web.RefusedReply"}},
	"RoomNews": {
		{tag: "rooms.RoomMessage", fields: "rooms.Room", under: "room"},
		{tag: "rooms.MoveMessage", fields: "rooms.MoveNews"},
		{tag: "rooms.spectatorsMessage", fields: "rooms.spectatorCount"},
		{tag: "rooms.ChatMessage", fields: "rooms.ChatLine"},
		{tag: "rooms.ChatResetMessage"},
		{tag: "rooms.ClosedMessage"},
	},
	"LobbyNews": {{tag: "rooms.LobbyMessage", fields: "rooms.Lobby"}},
	"PlayerNews": {
		{tag: "play.typeGames", fields: "play.currentGames"},
		{tag: "host.ClubMessage", fields: "settings.Posted", under: "club"},
		{tag: "sets.TypeCall", fields: "sets.Call"},
		{tag: "challenges.TypeChallenges", fields: "challenges.Challenges"},
		{tag: "tournaments.TypeCalls", fields: "tournaments.Calls"},
		{tag: "web.Changed"},
	},
	"GameNews": {{tag: "web.Changed"}},
	"TournamentNews": {
		{tag: "tournaments.TypeTournament", fields: "tournament.View", under: "tournament"},
		{tag: "tournaments.TypeDeleted"},
	},
	"WallNews": {
		{tag: "wall.TypeWall", fields: "wall.News"},
		{tag: "host.ClubMessage", fields: "settings.Posted", under: "club"},
	},
	"AnalysisStreamLine": {
		{tag: "learn.TypeLines", fields: "learn.DepthLine"},
		{tag: "learn.TypeDone", fields: "learn.DoneLine"},
		{tag: "web.Failed", fields: "web.ErrorLine"},
	},
	"ReviewStreamLine": {
		{tag: "learn.TypeProgress", fields: "learn.ProgressLine"},
		{tag: "learn.TypeReview", fields: "learn.ReviewLine"},
		{tag: "web.Failed", fields: "web.ErrorLine"},
	},
}

// oneOf has the structs of which exactly one field is set.
var oneOf = []string{"analysis.Score"}

// narrowed has the fields that hold less than their Go type could, by their names on the page.
var narrowed = map[string]string{
	"RoomOptions.color":      `Color | "random"`,
	"ChallengeRequest.color": `Color | "random"`,
	"Challenge.color":        `Color | "random"`,
	"Offer.kind":             `Extract<Kind, "draw" | "takeback" | "rematch" | "pause" | "resume">`,
	"Term.name":              "(typeof evaluationTerms)[number]",

	"LessonLine.id":      "(typeof lessonIds)[number]",
	"LessonLine.chapter": "(typeof chapterIds)[number]",
	"ExerciseLine.id":    "(typeof exerciseIds)[number]",

	"TournamentBoard.result": `Exclude<BoardResult, ""> | null`,
	"Entrant.bye":            `Extract<BoardResult, "fullBye" | "halfBye" | "zeroBye">`,
	"Standing.tiebreaks":     "Partial<Record<Measure, number>>",
}

// texts has the values of the types that marshal themselves.
var texts = map[string][]string{
	"chess.Color":     stringsOf(chess.White, chess.Black),
	"chess.Variant":   stringsOf(chess.Standard, chess.Chess960),
	"analysis.Ending": stringsOf(chess.Checkmate, chess.Stalemate, chess.Insufficient, chess.Threefold, chess.Fifty),
}

// constants are Go constants, or variables that list some, by their names on the page.
var constants = map[string]string{
	"pageRoutes":           "pages.Routes",
	"algorithms":           "textbook.Algorithms",
	"maxGamePlies":         "limits.MaxPlies",
	"maxSetPuzzles":        "sets.MaxPuzzles",
	"maxSetName":           "names.MaxRoom",
	"maxHintStep":          "practice.MaxHintStep",
	"maxLevel":             "ai.MaxLevel",
	"maxDepth":             "ai.MaxDepth",
	"maxAnalysisLines":     "analysis.MaxLines",
	"maxTreeDepth":         "analysis.MaxTreeDepth",
	"maxTournamentPlayers": "history.MaxPlayers",
	"maxTournamentRounds":  "history.MaxRounds",
	"doorCodeLength":       "members.doorCodeLength",
	"transferLength":       "players.TransferLength",
	"maxExerciseScore":     "lessons.MaxScore",
	"startFen":             "chess.StartFEN",
}

// computedLists are those that only running code can tell.
func computedLists() map[string][]string {
	lists := map[string][]string{}
	for level := 1; level <= ai.MaxLevel; level++ {
		lists["levelNames"] = append(lists["levelNames"], ai.LevelName(level))
	}
	start, _ := chess.ParseFEN(chess.StartFEN, chess.Standard) // It is valid.
	for _, term := range ai.Explain(&start) {
		lists["evaluationTerms"] = append(lists["evaluationTerms"], term.Name)
	}
	for _, lesson := range lessons.All() {
		lists["chapterIds"] = slices.Compact(append(lists["chapterIds"], lesson.Chapter))
		lists["lessonIds"] = append(lists["lessonIds"], lesson.ID)
		for _, exercise := range lesson.Exercises {
			lists["exerciseIds"] = append(lists["exerciseIds"], exercise.ID)
		}
	}
	return lists
}

func stringsOf[T fmt.Stringer](values ...T) (all []string) {
	for _, v := range values {
		all = append(all, v.String())
	}
	return all
}
