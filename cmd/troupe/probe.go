package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

const probeTimeout = 10 * time.Second

func probeCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "probe URL",
		Short:   "Succeed if a URL answers 200: a health check for images with no shell",
		Example: "  troupe probe http://" + defaultListen + "/readyz",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			response, err := (&http.Client{Timeout: probeTimeout}).Get(args[0])
			if err != nil {
				return err
			}
			defer response.Body.Close()
			if response.StatusCode == http.StatusOK {
				return nil
			}
			reason, _ := io.ReadAll(io.LimitReader(response.Body, 512)) // the status is enough
			return fmt.Errorf("%s: %s", response.Status, strings.TrimSpace(string(reason)))
		},
	}
}
