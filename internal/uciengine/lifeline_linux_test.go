package uciengine

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/fakeengine"
)

func TestAHungProgramDoesNotOutliveAServerThatIsKilled(t *testing.T) {
	t.Parallel()
	program := fakeengine.Install(t)
	program.OnGo(fakeengine.Hang)
	server := exec.CommandContext(t.Context(), os.Args[0])
	server.Env, server.Stderr = append(os.Environ(), asServer+"="+program.Path), os.Stderr
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Wait() }()
	for !strings.Contains(program.Heard(), "\ngo ") {
		select {
		case err := <-ended:
			t.Fatal("the server ended by itself: ", err)
		case <-time.After(time.Millisecond):
		}
	}
	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	<-ended
	awaitDeath(t, program.Started()[0])
}
