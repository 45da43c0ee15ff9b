// Package pages serves the built front end.
package pages

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/chessroom/chessroom/server/internal/web"
)

// contentTypes overrides the system's table, which on some machines lacks these or has them wrong.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".webmanifest": "application/manifest+json",
}

const indexFile = "index.html"

// Site is the built front end.
type Site struct {
	basePath string
	files    map[string]*siteFile // by name
}

type siteFile struct {
	contentType, cacheControl, etag string
	plain                           []byte
	gzipped                         func() []byte
}

// Load reads the files of dist, to be served under basePath.
func Load(dist fs.FS, basePath string) (*Site, error) {
	files := map[string]*siteFile{}
	err := fs.WalkDir(dist, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(dist, name)
		if name == indexFile {
			content = bytes.Replace(content, []byte(`<base href="/"`), []byte(`<base href="`+basePath+`/"`), 1)
		}
		files[name] = newSiteFile(name, content)
		return err
	})
	if err == nil && files[indexFile] == nil {
		err = fmt.Errorf("%s: %w", indexFile, fs.ErrNotExist)
	}
	return &Site{basePath, files}, err
}

func newSiteFile(name string, content []byte) *siteFile {
	ext, sum := path.Ext(name), sha256.Sum256(content)
	f := &siteFile{
		contentType:  cmp.Or(contentTypes[ext], mime.TypeByExtension(ext), http.DetectContentType(content)),
		cacheControl: "no-cache",
		etag:         fmt.Sprintf(`W/"%x"`, sum[:8]), // Weak, since it stands for both encodings.
		plain:        content,
		gzipped:      sync.OnceValue(func() []byte { return compress(content) }),
	}
	if strings.HasPrefix(name, "assets/") { // Their names hold a hash of their content.
		f.cacheControl = "public, max-age=31536000, immutable"
	}
	return f
}

// compress ignores errors that cannot happen: the level is valid, and a buffer takes every write.
func compress(content []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}

// Mount adds the pages and their files, and answers every address that has no route.
func (s *Site) Mount(r web.Routes) {
	r.Engine.NoRoute(web.Handle(s.notFound))
	if s.basePath != "" {
		r.Root.GET("", func(c *gin.Context) { c.Redirect(http.StatusFound, s.basePath+"/") })
	}
	methods := []string{http.MethodGet, http.MethodHead}
	for _, route := range Routes {
		r.Root.Match(methods, route, s.files[indexFile].serve)
	}
	for name, file := range s.files {
		if name != indexFile {
			r.Root.Match(methods, "/"+name, file.serve)
		}
	}
}

func (f *siteFile) serve(c *gin.Context) {
	c.Header("Content-Type", f.contentType)
	c.Header("Cache-Control", f.cacheControl)
	c.Header("ETag", f.etag)
	c.Header("Vary", "Accept-Encoding")
	content := f.plain
	if web.AcceptsGzip(c.Request) && len(f.gzipped()) < len(content) {
		c.Header("Content-Encoding", "gzip")
		content = f.gzipped()
	}
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, bytes.NewReader(content))
}

// notFound shows a person the page, which says that there is nothing at this address, and gives a
// program the usual error.
func (s *Site) notFound(c *gin.Context) error {
	rest, ours := strings.CutPrefix(c.Request.URL.Path, s.basePath+"/")
	wantsPage := web.IsRead(c.Request) && strings.Contains(c.GetHeader("Accept"), "text/html")
	if !ours && wantsPage && !strings.HasPrefix(c.Request.URL.Path, "/api/") { // A link from before there was a base path.
		c.Redirect(http.StatusFound, s.basePath+c.Request.URL.RequestURI())
		return nil
	}
	if !ours || !wantsPage || strings.HasPrefix(rest, "api/") {
		return web.ErrNoRoute
	}
	index := s.files[indexFile]
	c.Data(http.StatusNotFound, index.contentType, index.plain)
	return nil
}
