// Pinapi prints the file of package released for the tree in the folder that it is given.
package main

import (
	"go/types"
	"log"
	"os"

	"golang.org/x/tools/go/packages"

	"github.com/chessroom/chessroom/internal/dev/released/pin"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: pinapi DIR")
	}
	loaded, err := packages.Load(&packages.Config{Dir: os.Args[1], Mode: packages.NeedName | packages.NeedTypes}, "./...")
	if err != nil {
		log.Fatal(err)
	}
	if packages.PrintErrors(loaded) > 0 {
		os.Exit(1)
	}
	var public []*types.Package
	for _, p := range loaded {
		if p.Name != "main" && !pin.Hidden(p.PkgPath) {
			public = append(public, p.Types)
		}
	}
	source, err := pin.Source("released", public)
	if err == nil {
		_, err = os.Stdout.Write(source)
	}
	if err != nil {
		log.Fatal(err)
	}
}
