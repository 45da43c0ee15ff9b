package redisstore

import (
	"strconv"

	"github.com/chessroom/chessroom/internal/store"
)

// partition is a group of keys that a Cluster keeps on one master, so that a script may use them
// together.
type partition int

const (
	// roomPartitions share out the rooms, each with its games, and the documents.
	roomPartitions partition = store.Partitions
	// shared holds what belongs to no room: players, heartbeats, tickets and the cache.
	shared = roomPartitions
)

var keyPrefixes = func() (prefixes [shared + 1]string) {
	for p := range roomPartitions {
		prefixes[p] = "chessroom:{p" + strconv.Itoa(int(p)) + "}:"
	}
	prefixes[shared] = "chessroom:{shared}:"
	return prefixes
}()

// The names of keys. One that ends in a colon is followed by a room, kind, node or ticket.
const (
	logKey         = "log:"
	presenceKey    = "presence:"
	chatKey        = "chat:"
	deadlinesKey   = "deadlines"
	listingsKey    = "listings"
	lobbyKey       = "lobby"
	attendedKey    = "attended"
	poolsKey       = "pools"
	visitedKey     = "visited"
	gamesKey       = "games"
	reviewsKey     = "reviews"
	endedGamesKey  = "ended-games"
	roomGamesKey   = "room-games"
	playerGamesKey = "player-games"

	docsKey    = "docs"
	docTagsKey = "doc-tags"
	dueKey     = "due:"

	seenKey          = "seen"
	leasesKey        = "node-leases"
	format1LeasesKey = "leases"

	formatKey      = "format"
	upgradingKey   = "upgrading"
	playersKey     = "players"
	tokensKey      = "tokens"
	tokenTermsKey  = "token-terms"
	botsKey        = "bots"
	lastBeatKey    = "last-beat"
	outagesKey     = "outages"
	onlineKey      = "online"
	onNodeKey      = "online:"
	ticketKey      = "ticket:"
	cacheKey       = "cache"
	cacheOrderKey  = "cache-order"
	restoringKey   = "restoring"
	restoreLockKey = "restore-lock"
)

func partitionOf(key string) partition { return partition(store.Partition(key)) }

func (p partition) key(name string) string { return keyPrefixes[p] + name }

func (p partition) keys(names ...string) []string {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = p.key(name)
	}
	return keys
}

// logKeys are the first of roomKeys, and all that a read needs.
func logKeys(room string) []string {
	return partitionOf(room).keys(logKey+room, deadlinesKey)
}

// roomKeys are in the order in which lua/room.lua and the files that follow it name them.
func roomKeys(room string) []string {
	p := partitionOf(room)
	keys := p.keys(logKey+room, deadlinesKey, presenceKey+room, chatKey+room, listingsKey, lobbyKey, poolsKey, visitedKey, seenKey, attendedKey)
	return append(keys, p.gameKeys()...)
}

// gameKeys are in the order in which lua/games.lua names them.
func (p partition) gameKeys() []string {
	return p.keys(gamesKey, reviewsKey, endedGamesKey, roomGamesKey, playerGamesKey)
}

func (p partition) onlineKeys(node string) []string {
	return p.keys(seenKey, onlineKey, onNodeKey+node)
}

// docKeys are in the order in which lua/put_doc.lua names them.
func docKeys(kind, id string) []string { return partitionOf(id).keys(docsKey, docTagsKey, dueKey+kind) }

func playerKeys() []string { return shared.keys(playersKey, tokensKey, tokenTermsKey, botsKey) }

func timelineKeys() []string { return shared.keys(lastBeatKey, outagesKey, restoringKey, formatKey) }

const roomChannelName = "room:"

func (s *Store) roomChannel(room string) string { return s.channelPrefix + roomChannelName + room }

func (s *Store) playersChannel() string { return s.channelPrefix + "players" }

func (s *Store) topicChannel(topic string) string { return s.channelPrefix + "topic:" + topic }
