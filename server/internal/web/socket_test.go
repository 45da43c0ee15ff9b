package web

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/store"
	"github.com/chessroom/chessroom/internal/words"
	"github.com/chessroom/chessroom/rooms"
)

var commandSeeds = []string{
	``, `null`, `[]`, `"sit"`, `{`, `{}`, `{"type":"sit"}`, `{"type":"sit","id":7}`, `{"type":"sit","id":"a"}x`,
	"{\"type\":\"chat\",\"id\":\"a\",\"text\":\"\xff\"}", `{"type":"sit","id":"` + strings.Repeat("x", 65) + `"}`,
	strings.Repeat("[", 100), `{"id":"a"}`, `{"id":"a","type":7}`, `{"id":"a","type":"offer","kind":"tea"}`,
	`{"type":"move","ply":"0","uci":"e2e4","id":"a"}`, `{"id":"a","type":"move","uci":"e2e4","ply":0.5}`,
}

func FuzzParseCommand(f *testing.F) {
	for _, frame := range commandSeeds {
		f.Add([]byte(frame))
	}
	f.Add([]byte(`{"type":"move","id":"\ud800","game":"g","uci":"e2e4","ply":0,"Lag":500000000,"-":1}`))
	f.Fuzz(func(t *testing.T, frame []byte) {
		command, err := parseCommand(frame, true)
		if len(command.ID) > maxCommandID || command.Lag != 0 {
			t.Fatalf("%q set the id %q and the lag %v", frame, command.ID, command.Lag)
		}
		if err != nil {
			if refusal, ok := new(Front).classify(err); !ok || refusal.code != CodeBadRequest {
				t.Fatalf("%q: %v is no bad request", frame, err)
			}
			return
		}
		written, _ := json.Marshal(command)
		if again, err := parseCommand(written, true); err != nil || !reflect.DeepEqual(again, command) {
			t.Errorf("%q came back as %+v (error: %v)", frame, again, err)
		}
	})
}

func TestAClientThatFallsBehindIsCutOff(t *testing.T) {
	k := new(Socket) // It is not connected, so nothing is ever written.
	frame := make([]byte, 1000)
	for range maxUnsent / len(frame) {
		k.Send(frame)
	}
	if k.closing != CloseTryLater || k.outbox != nil {
		t.Errorf("closing with %d, and holding %v", k.closing, k.outbox)
	}
}

func TestACommandThatWaitedTooLongIsNotRun(t *testing.T) {
	k := &Socket{front: &Front{metrics: NewMetrics()}, visit: &listener{refusal: BadRequest(words.New("test.run", "it was run"))}}
	k.runCommand(queuedCommand{&rooms.Command{ID: "a"}, time.Now().Add(-store.Timeout)})
	var reply RefusedReply
	must(t, json.Unmarshal(k.outbox.frames[0], &reply))
	if reply.ID != "a" || reply.Code != "unavailable" {
		t.Errorf("got %s", k.outbox.frames[0])
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
