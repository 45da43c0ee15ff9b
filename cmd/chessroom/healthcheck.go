package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/chessroom/chessroom/server"
)

const healthcheckTimeout = 4 * time.Second

// runHealthcheck asks the server on this machine whether it is ready. The image has no curl.
func runHealthcheck(ctx context.Context, args []string, stdio streams) error {
	var addr string
	var config server.Config
	f := newFlags("healthcheck [FLAGS]", stdio)
	addAddressFlags(f, &addr, &config.BasePath)
	if _, err := f.parse(args, 0, 0); err != nil {
		return err
	}
	config, err := config.Normalize()
	if err != nil {
		return usageError(err.Error())
	}
	_, err = probe(ctx, addr, config.BasePath)
	return err
}

// probe returns the home page of the server that listens at addr, if one is ready there.
func probe(ctx context.Context, addr, basePath string) (home string, err error) {
	host, port, err := splitAddr(addr)
	if err != nil {
		return "", err
	}
	home = "http://" + net.JoinHostPort(host, port) + basePath + "/"
	if host == "" || net.ParseIP(host).IsUnspecified() {
		// The start opens localhost, and a browser keeps its session by that name.
		host, home = "127.0.0.1", "http://localhost:"+port+basePath+"/"
	}

	url := "http://" + net.JoinHostPort(host, port) + basePath + "/readyz"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", usageError(err.Error())
	}
	// A transport of its own, since the default one would follow HTTP_PROXY.
	client := http.Client{Timeout: healthcheckTimeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return "", fmt.Errorf("the server does not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the server is not ready: %s answered %s", url, response.Status)
	}
	return home, nil
}
