package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
)

// remoteFlags say how a command reaches a running deployment.
type remoteFlags struct {
	server, data string
	nats         *app.NATS
}

func addRemoteFlags(flags *pflag.FlagSet) *remoteFlags {
	n := &app.NATS{}
	natsFlags(flags, n)
	return addGatewayFlags(flags, n)
}

func addGatewayFlags(flags *pflag.FlagSet, n *app.NATS) *remoteFlags {
	f := &remoteFlags{nats: n}
	flags.StringVar(&f.server, "server", "http://"+defaultListen, "the gateway's address, used unless NATS_URL is set")
	flags.StringVar(&f.data, "data", defaultData, "data `folder` of a local troupe serve, for its operator's token")
	return f
}

// connect returns a client of the deployment: through NATS if its address is set, else through the gateway.
func (f *remoteFlags) connect(ctx context.Context) (client api.Client, done func(), err error) {
	if f.nats.URL != "" {
		return app.PrivateGateway(ctx, *f.nats)
	}
	return f.gateway(), func() {}, nil
}

func (f *remoteFlags) gateway() api.Client {
	client := api.Client{Server: f.server, Token: cmp.Or(os.Getenv("TROUPE_ADMIN_TOKEN"), os.Getenv("TROUPE_CHAT_KEY"))}
	if !strings.Contains(client.Server, "://") {
		client.Server = "http://" + client.Server
	}
	// The token that serve keeps here is not for other machines to see.
	if client.Token == "" && isLoopback(client.Server) {
		client.Token = app.DataFolder(f.data).AdminToken()
	}
	return client
}

func isLoopback(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(u.Hostname())
	return u.Hostname() == "localhost" || ip.IsLoopback()
}

// do makes one request of the deployment.
func (f *remoteFlags) do(ctx context.Context, method, path string, in, out any) error {
	client, done, err := f.connect(ctx)
	if err != nil {
		return err
	}
	defer done()
	return client.Do(ctx, method, path, in, out)
}

// turn reads a turn by its number, or the latest if that is zero.
func (f *remoteFlags) turn(ctx context.Context, conversation string, number int) (api.Turn, error) {
	var read api.Conversation
	if err := f.do(ctx, http.MethodGet, api.ConversationPath(conversation), nil, &read); err != nil {
		return api.Turn{}, err
	}
	if number = cmp.Or(number, len(read.Turns)); number < 1 || number > len(read.Turns) {
		return api.Turn{}, fmt.Errorf("--turn: the conversation has turns 1 to %d", len(read.Turns))
	}
	return read.Turns[number-1], nil
}
