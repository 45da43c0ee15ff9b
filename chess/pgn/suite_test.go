package pgn

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/chessroom/chessroom/internal/dev/shareddata"
)

// publicGames returns the games of each file of the public suite.
func publicGames(t testing.TB) map[string][]*Game {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(shareddata.Path(t, "pgn"), "*.pgn"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	files := map[string][]*Game{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(path)] = readGood(t, string(text))
	}
	return files
}

func TestPublicGamesGiveWhatIsExpected(t *testing.T) {
	files, counts := publicGames(t), map[string]int{}
	for _, row := range shareddata.Rows(t, "pgn/expected.tsv") {
		file := filepath.Base(row[0])
		if counts[file]++; counts[file] > len(files[file]) {
			t.Fatalf("%s has only %d games", file, len(files[file]))
		}
		game := files[file][counts[file]-1]
		end := game.Start
		for _, m := range game.Moves {
			end.Apply(m.Move)
		}
		got := []string{strconv.Itoa(counts[file]), strconv.Itoa(len(game.Moves)), end.FEN(), game.Result}
		if !slices.Equal(got, row[1:]) {
			t.Errorf("%s: got %q, want %q", file, got, row[1:])
		}
	}
	for file, games := range files {
		if len(games) != counts[file] {
			t.Errorf("%s has %d games, want %d", file, len(games), counts[file])
		}
	}
}

func TestPublicGamesSurviveARoundTrip(t *testing.T) {
	for file, games := range publicGames(t) {
		for i, game := range games {
			again := readGood(t, string(game.Append(nil)))[0]
			for _, tag := range game.Tags {
				if _, isCore := coreTag(tag.Name); !isCore && !slices.Contains(again.Tags, tag) {
					t.Errorf("%s, game %d: lost the tag %v", file, i+1, tag)
				}
			}
			if again.Tags = game.Tags; !reflect.DeepEqual(game, again) {
				t.Errorf("%s, game %d: came back as\n%s", file, i+1, again.Append(nil))
			}
		}
	}
}

func TestPGNExtractReadsOurExportOfPublicGames(t *testing.T) {
	for file, games := range publicGames(t) {
		if file == "lichess-study.pgn" {
			continue // Its mates have the result "*", of which pgn-extract warns in the original too.
		}
		var text []byte
		for _, game := range games {
			text = game.Append(text)
		}
		if read, complaints := readByPGNExtract(t, text); read != len(games) || complaints != "" {
			t.Errorf("%s: it read %d of %d games, and said: %s", file, read, len(games), complaints)
		}
	}
}

// BenchmarkAgainstPGNExtract has both programs rewrite 50 MB of games from lichess, TWIC and
// chess.com and an annotated tournament, turn about.
func BenchmarkAgainstPGNExtract(b *testing.B) {
	var sample []byte
	for _, name := range []string{"lichess-db", "twic1599", "chesscom", "annotated-linares-2002"} {
		text, err := os.ReadFile(shareddata.Path(b, "pgn/"+name+".pgn"))
		if err != nil {
			b.Fatal(err)
		}
		sample = append(append(sample, text...), "\n\n"...)
	}
	file, ours := filepath.Join(b.TempDir(), "games.pgn"), filepath.Join(b.TempDir(), "chessroom")
	if err := os.WriteFile(file, bytes.Repeat(sample, 50_000_000/len(sample)+1), 0o600); err != nil {
		b.Fatal(err)
	}
	timed := func(name string, args ...string) float64 {
		start := time.Now()
		if err := exec.CommandContext(b.Context(), name, args...).Run(); err != nil {
			b.Fatal(name, err)
		}
		return time.Since(start).Seconds()
	}
	timed("go", "build", "-o", ours, "../../cmd/chessroom")
	b.Setenv("GOMAXPROCS", "1")

	var ourTime, theirTime float64
	for b.Loop() {
		ourTime += timed(ours, "pgn", file)
		theirTime += timed(pgnExtract(b), "--quiet", "-s", file)
	}
	b.ReportMetric(ourTime/float64(b.N), "chessroom-s")
	b.ReportMetric(theirTime/float64(b.N), "pgn-extract-s")
	b.ReportMetric(theirTime/ourTime, "times-as-fast")
}
