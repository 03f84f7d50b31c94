package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/rig"
)

// profileEnv makes the benchmark turn's processes profile themselves, if that is asked for.
func profileEnv() ([]string, error) {
	if *profile == "" {
		return nil, nil
	}
	if !filepath.IsAbs(*profile) {
		return nil, errors.New("give the profile folder as an absolute path")
	}
	return []string{"BENCH_PROFILE=" + *profile}, os.MkdirAll(*profile, 0o750)
}

// profileServices profiles the troupe command's services for a while, if that is asked for.
func profileServices(ctx context.Context, r *rig.Rig, length time.Duration) (wait func() error) {
	var group errgroup.Group
	if *profile != "" {
		for _, role := range rig.Roles() {
			url := fmt.Sprintf("%s/debug/pprof/profile?seconds=%.0f", r.Copies(role)[0].URL, length.Seconds())
			group.Go(func() error { return saveProfile(ctx, url, role) })
		}
	}
	return group.Wait
}

func saveProfile(ctx context.Context, url, role string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+rig.AdminToken)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("profile %s: %s", role, response.Status)
	}
	data, err := io.ReadAll(response.Body)
	return errors.Join(err, os.MkdirAll(*profile, 0o750), os.WriteFile(filepath.Join(*profile, role+".prof"), data, 0o600))
}
