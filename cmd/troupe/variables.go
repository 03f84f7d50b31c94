package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// variable returns the environment variable that stands for a flag. Those of NATS, OpenAI and
// Qdrant keep the names that they have elsewhere.
func variable(flag *pflag.Flag) string {
	name := strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
	switch name {
	case "NATS_URL", "NATS_CREDS", "NATS_CA", "NATS_CERT", "NATS_KEY", "OPENAI_BASE_URL", "QDRANT_URL":
		return name
	default:
		return "TROUPE_" + name
	}
}

// nameVariables adds each flag's variable to its help.
func nameVariables(cmd *cobra.Command) {
	name := func(flag *pflag.Flag) { flag.Usage += " [" + variable(flag) + "]" }
	cmd.Flags().VisitAll(name)
	cmd.PersistentFlags().VisitAll(name)
}

// readVariables fills the flags that were not given. Commas part the values of one that repeats.
func readVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		text := os.Getenv(variable(flag))
		if flag.Changed || text == "" || flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
			return
		}
		values := []string{text}
		if _, repeats := flag.Value.(pflag.SliceValue); repeats {
			values = strings.Split(text, ",")
		}
		for _, value := range values {
			if setErr := flags.Set(flag.Name, strings.TrimSpace(value)); setErr != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", variable(flag), setErr))
			}
		}
	})
	return err
}
