package phrases

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const (
	catalogueFile = "frontend/words/en.json"
	serverPrefix  = "server."
)

// Check returns a line for each way in which the Go source of project and its English catalogue
// disagree. The page's build holds the other languages to the English.
func Check(project fs.FS) (faults []string, err error) {
	data, err := fs.ReadFile(project, catalogueFile)
	if err != nil {
		return nil, err
	}
	var catalogue map[string]string
	if err := json.Unmarshal(data, &catalogue); err != nil {
		return nil, fmt.Errorf("%s: %w", catalogueFile, err)
	}
	sent, err := phrasesIn(project)
	if err != nil {
		return nil, err
	}

	unsent := maps.Clone(catalogue)
	for _, p := range sent {
		key := serverPrefix + p.key
		delete(unsent, key)
		message, ok := catalogue[key]
		if !ok {
			faults = append(faults, fmt.Sprintf("%s: %s lacks %s %v", p.place, catalogueFile, key, p.args))
		}
		for _, arg := range argumentsOf(message) {
			if !slices.Contains(p.args, arg) {
				faults = append(faults, fmt.Sprintf("%s: %s uses {%s}, which is not sent here", p.place, key, arg))
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unsent)) {
		if strings.HasPrefix(key, serverPrefix) {
			faults = append(faults, fmt.Sprintf("%s: nothing sends %s", catalogueFile, key))
		}
	}
	return faults, nil
}

// argumentsOf returns the names in an ICU message, in which braces open an argument and one of its
// branches by turns. The page's build checks the rest of the syntax.
func argumentsOf(message string) (names []string) {
	depth := 0
	for i, char := range message {
		switch char {
		case '{':
			if depth++; depth%2 == 1 {
				name, _, _ := strings.Cut(message[i+1:], "}")
				name, _, _ = strings.Cut(name, ",")
				names = append(names, strings.TrimSpace(name))
			}
		case '}':
			depth--
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
