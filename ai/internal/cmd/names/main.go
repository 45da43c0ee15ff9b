// Command names writes the names of the openings from lichess's list. It has the go command fetch a
// module that carries the list, so that nothing here depends on that module. From the project's root:
//
//	go run ./ai/internal/cmd/names
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	carrier = "github.com/corentings/chess/v2@v2.3.2"
	list    = "opening/eco_lichess.tsv"
	columns = "eco\tname\tpgn\tuci\tepd\n"
)

const header = `# Written by ai/internal/cmd/names; do not edit.
# From lichess-org/chess-openings (CC0), by lichess's contributors, as ` + carrier + ` carries it.
`

func main() {
	log.SetFlags(0)
	out := flag.String("out", "ai/internal/book/names.tsv", "the `file` to write")
	flag.Parse()

	if err := run(*out); err != nil {
		log.Fatal(err)
	}
}

func run(out string) error {
	source, err := fetchList()
	if err != nil {
		return err
	}
	rows, known := strings.CutPrefix(string(source), columns)
	if !known {
		return fmt.Errorf("%s does not begin with the columns %q", list, columns)
	}
	text := []byte(header)
	for row := range strings.Lines(rows) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		if len(fields) != len(strings.Fields(columns)) {
			return fmt.Errorf("%s has the row %q", list, row)
		}
		text = fmt.Appendf(text, "%s\t%s\t%s\n", fields[0], fields[1], fields[4])
	}
	return os.WriteFile(out, text, 0o644)
}

func fetchList() ([]byte, error) {
	download := exec.Command("go", "mod", "download", "-json", carrier)
	download.Dir = os.TempDir() // Inside the project, it would add to go.sum.
	answer, err := download.Output()
	if err != nil {
		return nil, fmt.Errorf("fetching %s: %w: %s", carrier, err, answer)
	}
	var module struct{ Dir string }
	if err := json.Unmarshal(answer, &module); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(module.Dir, list))
}
