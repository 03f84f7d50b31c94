//go:build unix

package operations

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func writeFile(t *testing.T, data []byte) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(name, data, 0o600))
	return name
}

// selfSigned returns the files of a certificate for loopback that is its own authority.
func selfSigned(t *testing.T) (certFile, keyFile string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	cert := must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	return writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})),
		writeFile(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
}

// trustOperator makes the server accept only users of one signed account, and returns one's credentials file.
func trustOperator(t *testing.T, options *server.Options) string {
	t.Helper()
	operator, account, system, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	claims := jwt.NewAccountClaims(must(account.PublicKey()))
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{DiskStorage: jwt.NoLimit, MemoryStorage: jwt.NoLimit, Streams: jwt.NoLimit, Consumer: jwt.NoLimit}
	options.TrustedKeys, options.SystemAccount = []string{must(operator.PublicKey())}, must(system.PublicKey())
	options.AccountResolver = &server.MemAccResolver{}
	for _, c := range []*jwt.AccountClaims{claims, jwt.NewAccountClaims(options.SystemAccount)} {
		require.NoError(t, options.AccountResolver.Store(c.Subject, must(c.Encode(operator))))
	}
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	return writeFile(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))
}

func TestMutualTLSAndACredentialsFile(t *testing.T) {
	t.Parallel()
	serverCert, serverKey := selfSigned(t)
	clientCert, clientKey := selfSigned(t)
	options := &server.Options{
		TLSConfig: must(server.GenTLSConfig(&server.TLSConfigOpts{CertFile: serverCert, KeyFile: serverKey, CaFile: clientCert, Verify: true})),
		TLSVerify: true, TLSTimeout: patience.Seconds(), AuthTimeout: patience.Seconds(),
	}
	credentials := []string{"--nats-creds", trustOperator(t, options)}
	url := []string{"--nats-url", startNATS(t, options).ClientURL()}
	authority, identity := []string{"--nats-ca", serverCert}, []string{"--nats-cert", clientCert, "--nats-key", clientKey}

	troupe, err := rig.ForTest(t, rig.Config{Binaries: binaries}).Serve(slices.Concat(url, credentials, authority, identity)...)
	require.NoError(t, err)
	require.NoError(t, rig.Start(limited(t), troupe))
	require.NotEmpty(t, ask(t, troupe.Client(), api.Chat{Message: "a tent for two"}).Products)

	for complaint, flags := range map[string][]string{
		"Authorization Violation": slices.Concat(authority, identity),
		"certificate":             slices.Concat(credentials, identity),
		"connect to NATS":         slices.Concat(credentials, authority),
	} {
		cmd := exec.CommandContext(limited(t), binaries.Troupe, slices.Concat([]string{"ask", "a tent"}, url, flags)...)
		cmd.Env = []string{}
		out, err := cmd.CombinedOutput()
		require.Error(t, err)
		require.Contains(t, string(out), complaint)
	}
}
