package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/spf13/pflag"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
)

// evalTarget says which deployment answers the cases.
type evalTarget struct {
	flags   *pflag.FlagSet
	remote  *remoteFlags
	private bool
	// files and settings are those of a private deployment. It has no flags for NATS, Qdrant or
	// orders, so that it cannot replace a live shop's data or place a real order.
	files    *fileFlags
	settings app.Settings
	// other, if set, is the address of a gateway to use instead.
	other string
}

// deployment is an evalTarget that is ready.
type deployment struct {
	client api.Client
	label  string
	close  func()
}

func addEvalTarget(flags *pflag.FlagSet) *evalTarget {
	t := &evalTarget{flags: flags, remote: addRemoteFlags(flags), files: addFileFlags(flags)}
	modelFlags(flags, &t.settings.Models)
	toolFlags(flags, &t.settings.Tools)
	flags.BoolVar(&t.private, "private", false, "start a private deployment even if one is named or running")
	return t
}

func (t evalTarget) open(ctx context.Context) (deployment, error) {
	named := t.flags.Changed("server") || t.remote.nats.URL != ""
	switch {
	case t.other != "":
		client := (&remoteFlags{server: t.other}).gateway()
		client.Token = os.Getenv("TROUPE_AGAINST_TOKEN") // one deployment's token is not for another to see
		return admit(ctx, deployment{client, client.Server, func() {}}, "TROUPE_AGAINST_TOKEN")
	case t.private, t.files.given() && !named:
		return t.start(ctx)
	case t.files.given():
		return deployment{}, errors.New("--catalog, --policies and --teams are for a private deployment, but another is named: add --private, or leave them out")
	case !named && !isGateway(ctx, t.remote.server):
		return t.start(ctx)
	}
	client, done, err := t.remote.connect(ctx)
	if err != nil {
		return deployment{}, err
	}
	d := deployment{client, client.Server, done}
	if t.remote.nats.URL != "" {
		d.label = "the deployment on NATS"
	}
	if t.settings.Models.Chat != "" {
		d.label += ", with its own models (--private uses those set here)"
	}
	return admit(ctx, d, "TROUPE_ADMIN_TOKEN")
}

// isGateway sends no token, since any program may be listening at the default address.
func isGateway(ctx context.Context, server string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	var answer struct {
		Teams []any `json:"teams"`
	}
	return api.Client{Server: server}.Do(ctx, http.MethodGet, "/v1/teams", nil, &answer) == nil && answer.Teams != nil
}

// admit makes sure that the client is the operator, who alone sees routes and has no rate limit.
func admit(ctx context.Context, d deployment, tokenVariable string) (deployment, error) {
	err := d.client.Do(ctx, http.MethodGet, "/v1/shop", nil, nil)
	if problem, ok := errors.AsType[*api.Problem](err); ok && (problem.Status == http.StatusUnauthorized || problem.Status == http.StatusForbidden) {
		err = fmt.Errorf("eval needs the operator's token of %s: set %s, or use --private", d.client.Server, tokenVariable)
	}
	if err != nil {
		d.close()
	}
	return d, err
}

func (t evalTarget) start(ctx context.Context) (d deployment, err error) {
	d.label = "a private deployment"
	if !t.files.hasShop() {
		d.label += " of the demo shop"
	}
	if t.settings.Models.Chat != "" {
		d.label += ", with " + t.settings.Models.Chat
	}
	t.settings.Version = version()
	d.client, d.close, err = app.PrivateDeployment(ctx, t.settings, t.files.gather, t.files.reading)
	return d, err
}
