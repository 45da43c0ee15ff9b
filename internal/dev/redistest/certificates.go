package redistest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

const caFile, certFile, keyFile = "ca.pem", "cert.pem", "key.pem"

// issueCertificates makes an authority and a certificate for loopback, in one folder. It returns
// the authority's file, and the configuration of a client that trusts it.
func issueCertificates(t testing.TB) (string, *tls.Config) {
	t.Helper()
	dir := t.TempDir()
	write := func(name, kind string, der []byte) {
		must(t, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	}
	newKey := func() *ecdsa.PrivateKey {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		must(t, err)
		return key
	}
	caKey, key := newKey(), newKey()
	issue := func(file string, template, issuer *x509.Certificate, holder *ecdsa.PrivateKey) *x509.Certificate {
		template.Subject = pkix.Name{CommonName: file}
		template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
		der, err := x509.CreateCertificate(rand.Reader, template, issuer, &holder.PublicKey, caKey)
		must(t, err)
		write(file, "CERTIFICATE", der)
		certificate, err := x509.ParseCertificate(der)
		must(t, err)
		return certificate
	}

	ca := &x509.Certificate{IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	ca = issue(caFile, ca, ca, caKey)
	issue(certFile, &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, ca, key)
	der, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	write(keyFile, "PRIVATE KEY", der)

	roots := x509.NewCertPool()
	roots.AddCert(ca)
	return filepath.Join(dir, caFile), &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
}
