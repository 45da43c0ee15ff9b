// Package frontend holds the built web page, so that Go alone builds the whole product.
package frontend

import (
	"embed"
	"io/fs"
)

//go:embed dist
var files embed.FS

// Dist is the page: index.html, the files beside it, and assets/, whose names carry a hash of
// their content. The server rewrites index.html's <base href="/"> to its base path.
var Dist fs.FS = func() fs.FS {
	dist, err := fs.Sub(files, "dist")
	if err != nil {
		panic(err) // Only a malformed name fails.
	}
	return dist
}()
