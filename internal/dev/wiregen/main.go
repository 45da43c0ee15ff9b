// Wiregen writes the page's types and shared constants from the Go ones, so that the two cannot
// part. Run it in the repository's root, as `make wire` does. What it writes is listed in api.go.
//
// The generators that exist read one package's syntax at a time, and so lose what this API rests on:
// aliases, enumerations that marshal as text, and messages told apart by a field.
package main

import (
	"fmt"
	"os"
)

const output = "frontend/src/api/wire.ts"

func main() {
	text, err := generate(".")
	if err == nil {
		err = os.WriteFile(output, []byte(text), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "wiregen:", err)
		os.Exit(1)
	}
}
