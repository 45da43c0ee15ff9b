package web

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

// inboxSize is how many commands of one socket may wait their turn before it is read no further.
const inboxSize = 16

// floodPause follows each frame that is refused for its rate, and so bounds what a flood costs.
const floodPause = time.Millisecond

// pingCommand lets a page, which cannot send a ping frame, find out that its socket is dead, or
// leads to a node that hears nothing of the game.
const pingCommand rooms.CommandType = "ping"

type queuedCommand struct {
	*rooms.Command
	received time.Time
}

var blankCommands = sync.Pool{New: func() any { return new(rooms.Command) }}

func recycleCommand(command *rooms.Command) {
	*command = rooms.Command{}
	blankCommands.Put(command)
}

// readCommands returns when the connection has ended. It leaves all that allocates to a worker:
// the collector makes each goroutine that allocates during a cycle do a large first share of the
// marking, and thousands of readers doing so at once would hold up every move.
func (k *Socket) readCommands() {
	defer k.closeOnPanic()
	var message *incoming
	accepted := make(chan struct{}, 1)
	handle := func() {
		first := k.accept(message, time.Now())
		accepted <- struct{}{}
		if first {
			k.runCommands()
		}
	}
	for {
		var err error
		if message, err = k.ws.read(); err != nil {
			return
		}
		if message.size > maxFrame {
			k.front.metrics.refusals.WithLabelValues(CodeTooLarge).Inc()
			defer time.AfterFunc(closeTimeout, k.ws.abort).Stop()
			k.ws.close(CloseTooLarge)
			return
		}
		k.pinger.heard()
		k.front.workers.run(handle)
		<-accepted
		message = nil // An idle socket must not keep the recycled buffer alive.
	}
}

// accept answers a message at once, or queues its command. If that is the first in the queue, the
// caller must run the commands.
func (k *Socket) accept(message *incoming, now time.Time) (first bool) {
	defer k.closeOnPanic()
	command, err := parseCommand(message.bytes(), message.isText)
	message.recycle()
	if refusal := k.front.Limits.Commands.spend(k.caller, now); refusal != nil {
		k.reply(command.ID, refusal)
		time.Sleep(floodPause)
		return false
	}
	if err == nil && command.Type == rooms.Say {
		err = k.front.Limits.Chat.spend(k.caller, now)
	}
	if err == nil && command.Type == pingCommand && k.front.config.CutOff() {
		err = errUnavailable
	}
	if err != nil || command.Type == pingCommand {
		k.reply(command.ID, err)
		return false
	}
	command.Lag = k.pinger.roundTrip()
	k.inbox <- queuedCommand{command, now}
	if first = k.queued.Add(1) == 1; first {
		k.commands.Add(1)
	}
	return first
}

// parseCommand checks what every command must be, and leaves the rest to the room. Even with an
// error, the command holds the id to answer with, if the frame had a usable one.
func parseCommand(frame []byte, isText bool) (*rooms.Command, error) {
	command := blankCommands.Get().(*rooms.Command)
	if !isText || !utf8.Valid(frame) {
		return command, BadRequest(words.New("socket.notText", "a command is a text frame in UTF-8"))
	}
	err := DecodeJSON(frame, command)
	switch {
	case len(command.ID) > maxCommandID:
		command.ID = ""
		return command, BadRequest(words.New("socket.longId", "a command's id is at most %d bytes", words.Arg("max", maxCommandID)))
	case err != nil:
		return command, err
	case command.ID == "":
		return command, BadRequest(words.New("socket.noId", "a command needs an id"))
	case command.Type == "":
		return command, BadRequest(words.New("socket.noType", "a command needs a type"))
	}
	return command, nil
}

// runCommands runs the queued commands in order, until there are none.
func (k *Socket) runCommands() {
	defer k.commands.Done()
	for more := true; more; more = k.queued.Add(-1) > 0 {
		k.runCommand(<-k.inbox)
	}
}

func (k *Socket) runCommand(command queuedCommand) {
	defer k.closeOnPanic()
	defer recycleCommand(command.Command)
	if k.isClosing() {
		return // It could not be answered. A client that may come back sends it again.
	}
	// A room bounds its own wait for the store. This bounds the wait behind earlier commands.
	var err error = errUnavailable
	if time.Since(command.received) < store.Timeout {
		err = k.visit.Do(context.Background(), *command.Command)
	}
	k.reply(command.ID, err)
	if errors.Is(err, rooms.ErrDamaged) {
		k.Close(CloseDamaged)
	}
	k.front.metrics.commandSeconds.Observe(time.Since(command.received).Seconds())
}

func (k *Socket) closeOnPanic() {
	if cause := recover(); cause != nil {
		_ = k.front.panicked(cause) // The close code is all that the client is told.
		k.Close(CloseFailed)
	}
}

func (k *Socket) reply(id string, err error) {
	var reply any = Reply{OK, id}
	if err != nil {
		_, refusal := k.front.refusal(err)
		reply = RefusedReply{Reply{Failed, id}, refusal}
	}
	frame, _ := json.Marshal(reply) // Strings and numbers always encode.
	k.Send(frame)
}
