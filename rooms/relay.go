package rooms

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"

	"github.com/chessroom/chessroom/rooms/internal/referee"
)

// Relay is [Service.Watch] for a caller that only passes messages on. A MoveMessage and its JSON
// are lent to deliver, which must keep no part of them. A move then leaves less to collect.
func (s backstage) Relay(ctx context.Context, name, player string, deliver func(*Message)) (*Visit, error) {
	return s.visit(ctx, name, &Visit{player: player, deliver: deliver, borrows: true})
}

// lentMove is a MoveMessage whose memory serves one move after another.
type lentMove struct {
	message Message
	body    struct {
		Type MessageType `json:"type"`
		MoveNews
	}
	json    bytes.Buffer
	encoder *json.Encoder
}

var lentMoves = sync.Pool{New: func() any {
	lent := new(lentMove)
	lent.body.Type, lent.encoder = MoveMessage, json.NewEncoder(&lent.json)
	return lent
}}

// showMove tells the watchers of the move that has led on from before.
func (r *liveRoom) showMove(before *referee.State, f *referee.Facts) {
	if slices.ContainsFunc(r.audience(), func(v *Visit) bool { return !v.borrows }) {
		news := new(MoveNews)
		r.log.state.DescribeMove(news, r.log.head.Seq, before, f)
		r.broadcast(&Message{Type: MoveMessage, Move: news})
		return
	}
	lent := lentMoves.Get().(*lentMove)
	defer lentMoves.Put(lent)
	r.log.state.DescribeMove(&lent.body.MoveNews, r.log.head.Seq, before, f)
	lent.json.Reset()
	_ = lent.encoder.Encode(&lent.body) // Plain data, which cannot fail.
	lent.message = Message{Type: MoveMessage, Move: &lent.body.MoveNews}
	lent.message.encode.Do(func() { lent.message.json = bytes.TrimSpace(lent.json.Bytes()) })
	r.broadcast(&lent.message)
}
