package redisstore

import (
	"context"
	"embed"
	"strings"

	"github.com/redis/go-redis/v9"
)

//go:embed lua/*.lua
var luaFiles embed.FS

// sources holds the text of each script under its hash.
var sources = map[string]string{}

// A script is common.lua followed by the files named.
var (
	extendScript        = newScript("extend")
	appendScript        = newScript("room", "lobby", "games", "append")
	readScript          = newScript("room", "read")
	deleteScript        = newScript("room", "lobby", "games", "delete")
	rescheduleScript    = newScript("room", "reschedule")
	claimScript         = newScript("claim")
	sayScript           = newScript("room", "say")
	unsayScript         = newScript("room", "unsay")
	setVisitorsScript   = newScript("room", "lobby", "set_visitors")
	reportStallsScript  = newScript("report_stalls")
	renewLeaseScript    = newScript("fleeting", "renew_lease")
	endLeaseScript      = newScript("end_lease")
	setOnlineScript     = newScript("online", "set_online")
	forgetNodeScript    = newScript("online", "forget_node")
	pulseScript         = newScript("fleeting", "pulse")
	pruneScript         = newScript("games", "prune")
	putReviewScript     = newScript("games", "put_review")
	addPlayerScript     = newScript("add_player")
	changePlayerScript  = newScript("change_player")
	putTicketScript     = newScript("put_ticket")
	dropTicketScript    = newScript("drop_ticket")
	putCachedScript     = newScript("put_cached")
	putDocScript        = newScript("put_doc")
	beginUpgradeScript  = newScript("begin_upgrade")
	dumpRoomScript      = newScript("room", "lobby", "games", "dump_room")
	restoreRoomScript   = newScript("room", "lobby", "games", "restore_room")
	restoreGameScript   = newScript("games", "restore_game")
	readTimelineScript  = newScript("read_timeline")
	readPlayersScript   = newScript("read_players")
	readTokensScript    = newScript("read_tokens")
	finishRestoreScript = newScript("finish_restore")
)

type script struct{ hash string }

func newScript(files ...string) script {
	var source strings.Builder
	for _, name := range append([]string{"common"}, files...) {
		text, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source.Write(text)
	}
	hash := redis.NewScript(source.String()).Hash()
	sources[hash] = source.String()
	return script{hash}
}

// call returns the command that runs the script. Every key that it touches must be among keys.
func (s script) call(keys []string, args ...any) *redis.Cmd {
	words := append(make([]any, 0, 3+len(keys)+len(args)), "evalsha", s.hash, len(keys))
	for _, key := range keys {
		words = append(words, key)
	}
	return command(append(words, args...)...)
}

// withSource returns a script's call in the form that also teaches the script to the server.
func withSource(call *redis.Cmd) *redis.Cmd {
	words := call.Args()
	return command(append([]any{"eval", sources[words[1].(string)]}, words[2:]...)...)
}

// command returns a command that is yet to be sent. The context that counts is its pipeline's.
func command(words ...any) *redis.Cmd {
	return redis.NewCmd(context.Background(), words...)
}
