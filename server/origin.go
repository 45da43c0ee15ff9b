package server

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
func (s *Server) refuseCrossSite(c *gin.Context) error {
	r := c.Request
	onlyReads := isRead(r) && r.Header.Get("Upgrade") == ""
	// No page can add this header to a request for another origin, since we answer no preflight.
	_, hasToken := bearerToken(r)
	if onlyReads || hasToken || s.sameOrigin(c) {
		return nil
	}
	return errCrossSite
}

func (s *Server) sameOrigin(c *gin.Context) bool {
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
	if strings.HasPrefix(s.config.PublicURL, originOf(origin)+"/") {
		return true
	}
	// Behind a proxy that we were not told of, the page may be on HTTPS without our knowing.
	own := url.URL{Scheme: origin.Scheme, Host: s.host(c)}
	if s.overTLS(c) {
		own.Scheme = "https"
	}
	return originOf(origin) == originOf(&own)
}

// originOf writes u's origin as a browser would.
func originOf(u *url.URL) string {
	defaultPort := ":80"
	if u.Scheme == "https" {
		defaultPort = ":443"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}

// host is the name and port that the caller asked for.
func (s *Server) host(c *gin.Context) string {
	if host := s.forwarded(c, "X-Forwarded-Host"); host != "" {
		return host
	}
	return c.Request.Host
}

func (s *Server) overTLS(c *gin.Context) bool {
	return c.Request.TLS != nil ||
		strings.EqualFold(s.forwarded(c, "X-Forwarded-Proto"), "https") ||
		strings.HasPrefix(s.config.PublicURL, originOf(&url.URL{Scheme: "https", Host: s.host(c)})+"/")
}

// forwarded returns the outermost proxy's value of a header, or "" unless the peer is trusted.
func (s *Server) forwarded(c *gin.Context, header string) string {
	if !s.trusts(parseAddress(c.Request.RemoteAddr)) {
		return ""
	}
	first, _, _ := strings.Cut(c.GetHeader(header), ",")
	return strings.TrimSpace(first)
}

// clientAddress walks X-Forwarded-For back from the peer for as long as the hops are trusted.
// Whatever stands before that, the client may have made up.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	if !s.trusts(client) {
		return client
	}
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		address := parseAddress(strings.TrimSpace(hop))
		if !address.IsValid() {
			break
		}
		if client = address; !s.trusts(client) {
			break
		}
	}
	return client
}

func (s *Server) trusts(peer netip.Addr) bool {
	return slices.ContainsFunc(s.config.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(peer) })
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
