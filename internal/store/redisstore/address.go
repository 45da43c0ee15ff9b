package redisstore

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

var urlParameters = []string{"addr", "master_name", "sentinel_username", "sentinel_password", "ca", "cert", "key"}

// ErrBadURL marks a failure of [Open] that lies in how its URL is written.
var ErrBadURL = errors.New("cannot use the Redis URL")

// No error here quotes the URL: in a mistyped one, the password can be in any part.
var errURLSyntax = errors.New("expected redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS, " +
	"with any special character in the password percent-encoded")

// parseURL returns the client's options for a URL that [Open] accepts.
func parseURL(raw string) (*redis.UniversalOptions, error) {
	u, err := url.Parse(raw)
	if err != nil || (u.Scheme != "redis" && u.Scheme != "rediss") || u.Hostname() == "" || u.Fragment != "" {
		return nil, errURLSyntax
	}
	db, err := strconv.ParseUint(cmp.Or(strings.Trim(u.Path, "/"), "0"), 10, 16)
	if err != nil {
		return nil, errURLSyntax
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errURLSyntax
	}
	for name := range query {
		if !slices.Contains(urlParameters, name) {
			return nil, fmt.Errorf("it has an unknown parameter; the known ones are %s", strings.Join(urlParameters, ", "))
		}
	}
	tlsConfig, err := parseTLS(u.Scheme, query)
	if err != nil {
		return nil, err
	}

	port := "6379"
	if query.Has("master_name") {
		port = "26379"
	}
	var addrs []string
	for _, addr := range append([]string{u.Host}, query["addr"]...) {
		host := url.URL{Host: addr}
		addrs = append(addrs, net.JoinHostPort(host.Hostname(), cmp.Or(host.Port(), port)))
	}
	password, _ := u.User.Password()
	return &redis.UniversalOptions{
		Addrs:            addrs,
		DB:               int(db),
		Username:         u.User.Username(),
		Password:         password,
		MasterName:       query.Get("master_name"),
		SentinelUsername: query.Get("sentinel_username"),
		SentinelPassword: query.Get("sentinel_password"),
		TLSConfig:        tlsConfig,

		Protocol:                 2,
		DisableIdentity:          true,
		MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
		ContextTimeoutEnabled:    true, // or a context's deadline is ignored
		ReadTimeout:              patience,
		// Fail soon: players are told, and their clients send again. One retry replaces a stale connection.
		DialTimeout:   2 * time.Second,
		DialerRetries: 1,
		MaxRetries:    1,
	}, nil
}

func parseTLS(scheme string, query url.Values) (*tls.Config, error) {
	ca, cert, key := query.Get("ca"), query.Get("cert"), query.Get("key")
	if scheme != "rediss" {
		if ca+cert+key != "" {
			return nil, errors.New("ca, cert and key need rediss://")
		}
		return nil, nil
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if ca != "" {
		pem, err := os.ReadFile(ca)
		if err != nil {
			return nil, fmt.Errorf("ca: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("ca: %s holds no PEM certificate", ca)
		}
	}
	if cert+key != "" {
		pair, err := tls.LoadX509KeyPair(cert, key)
		if err != nil {
			return nil, fmt.Errorf("cert and key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
