package main

import (
	"net"
	"strconv"

	"github.com/chessroom/chessroom/internal/lan"
)

func splitAddr(addr string) (host, port string, err error) {
	host, port, err = net.SplitHostPort(addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", "", usagef("the address %q is not like :8080 or 127.0.0.1:8080", addr)
	}
	return host, port, nil
}

// homeURLs returns the home page of a server that listens at addr, for this machine and for its
// network. The second is empty where others cannot connect, or where the address cannot be known.
func homeURLs(addr net.Addr, basePath string) (local, network string) {
	bound := addr.(*net.TCPAddr).AddrPort()
	at := func(host string) string {
		return "http://" + net.JoinHostPort(host, strconv.Itoa(int(bound.Port()))) + basePath + "/"
	}
	ip := bound.Addr().Unmap()
	local = at(ip.String())
	if ip.IsUnspecified() {
		local = at("localhost")
		if addresses := lan.Addresses(); len(addresses) > 0 {
			network = at(addresses[0].IP.String())
		}
	} else if !ip.IsLoopback() && !lan.InContainer() {
		network = local
	}
	return local, network
}
