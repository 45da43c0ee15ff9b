package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"
)

// contentSecurityPolicy allows the page its own files, and the board's pieces as data: images.
const contentSecurityPolicy = "default-src 'self'; img-src 'self' data:; object-src 'none'; " +
	"base-uri 'self'; form-action 'self'; frame-ancestors 'none'"

func secureHeaders(c *gin.Context) {
	h := c.Writer.Header()
	h.Set("Content-Security-Policy", contentSecurityPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin") // A private room's address is its key.
	h.Set("Cache-Control", "no-store")
}

// refuseCrossSite stops another site's page from changing anything or opening a socket. SameSite
// cookies are not enough: to them, another port or subdomain is the same site.
func (f *Front) refuseCrossSite(c *gin.Context) error {
	r := c.Request
	onlyReads := IsRead(r) && r.Header.Get("Upgrade") == ""
	// No page can add this header to a request for another origin, since we answer no preflight.
	_, hasToken := bearerToken(r)
	if onlyReads || hasToken || f.sameOrigin(c) {
		return nil
	}
	return errCrossSite
}

func (f *Front) sameOrigin(c *gin.Context) bool {
	// Browsers send this only to HTTPS and localhost. It holds even if a proxy rewrites Host.
	if site := c.GetHeader("Sec-Fetch-Site"); site != "" {
		return site == "same-origin" || site == "none"
	}
	header := c.GetHeader("Origin")
	if header == "" {
		return true // not a browser
	}
	origin, err := url.Parse(header)
	if err != nil || origin.Host == "" {
		return false
	}
	if strings.HasPrefix(f.config.PublicURL, OriginOf(origin)+"/") {
		return true
	}
	// Behind a proxy that we were not told of, the page may be on HTTPS without our knowing.
	own := url.URL{Scheme: origin.Scheme, Host: f.host(c)}
	if f.overTLS(c) {
		own.Scheme = "https"
	}
	return OriginOf(origin) == OriginOf(&own)
}

// IsHomeURL reports whether u can be a home page's address, to which links add their paths.
func IsHomeURL(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && u.User == nil && u.RawQuery == "" && u.Fragment == ""
}

// OriginOf writes u's origin as a browser would.
func OriginOf(u *url.URL) string {
	defaultPort := ":80"
	if u.Scheme == "https" {
		defaultPort = ":443"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}

// HomeURL is the home page's address, as the host gave it or else as the caller reached it. It ends in a slash.
func (f *Front) HomeURL(c *gin.Context) string {
	switch {
	case f.config.PublicURL != "":
		return f.config.PublicURL
	case f.overTLS(c):
		return "https://" + f.host(c) + f.config.BasePath + "/"
	default:
		return "http://" + f.host(c) + f.config.BasePath + "/"
	}
}

// host is the name and port that the caller asked for.
func (f *Front) host(c *gin.Context) string {
	if host := f.forwarded(c, "X-Forwarded-Host"); host != "" {
		return host
	}
	return c.Request.Host
}

func (f *Front) overTLS(c *gin.Context) bool {
	return c.Request.TLS != nil ||
		strings.EqualFold(f.forwarded(c, "X-Forwarded-Proto"), "https") ||
		strings.HasPrefix(f.config.PublicURL, OriginOf(&url.URL{Scheme: "https", Host: f.host(c)})+"/")
}

// forwarded returns the outermost proxy's value of a header, or "" unless the peer is trusted.
func (f *Front) forwarded(c *gin.Context, header string) string {
	if !f.trusts(parseAddress(c.Request.RemoteAddr)) {
		return ""
	}
	first, _, _ := strings.Cut(c.GetHeader(header), ",")
	return strings.TrimSpace(first)
}

// clientAddress walks X-Forwarded-For back from the peer for as long as the hops are trusted.
// Whatever stands before that, the client may have made up.
func (f *Front) clientAddress(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	if !f.trusts(client) {
		return client
	}
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		address := parseAddress(strings.TrimSpace(hop))
		if !address.IsValid() {
			break
		}
		if client = address; !f.trusts(client) {
			break
		}
	}
	return client
}

// FromThisMachine reports whether the caller is at the server itself. Through a proxy on this
// machine everyone would seem to be, so it must grant nothing.
func (f *Front) FromThisMachine(c *gin.Context) bool {
	return f.clientAddress(c.Request).IsLoopback() && c.GetHeader("X-Forwarded-For") == ""
}

func (f *Front) trusts(peer netip.Addr) bool {
	return slices.ContainsFunc(f.config.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(peer) })
}

// parseAddress reads an IP address with or without a port. It returns the zero Addr for anything else.
func parseAddress(s string) netip.Addr {
	address, err := netip.ParseAddr(s)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(s)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
