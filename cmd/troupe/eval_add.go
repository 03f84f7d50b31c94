package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/troupe/troupe/internal/eval"
)

func evalAddCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add FILE CONVERSATION",
		Short: "Add a past conversation to a file of cases",
		Args:  cobra.ExactArgs(2),
	}
	name := cmd.Flags().String("name", "", "the case's name (default: its messages)")
	photos := cmd.Flags().StringArray("photo", nil, "`file` of a photo that the conversation had; may repeat")
	remote := addRemoteFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		for i, photo := range *photos {
			if (*photos)[i], err = pathFrom(filepath.Dir(args[0]), photo); err != nil {
				return err
			}
		}
		client, done, err := remote.connect(cmd.Context())
		if err != nil {
			return err
		}
		defer done()
		c, err := eval.Capture(cmd.Context(), client, args[1], *photos)
		if err != nil {
			return err
		}
		c.Name = *name
		if err = eval.Append(args[0], c); err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Added to %s. The case expects what happened: edit it to say what is right, and take out personal details.\n", args[0])
		}
		return err
	}
	return cmd
}

// pathFrom returns the way to a file from a folder.
func pathFrom(folder, file string) (string, error) {
	folder, folderErr := filepath.Abs(folder)
	file, fileErr := filepath.Abs(file)
	path, err := filepath.Rel(folder, file)
	return filepath.ToSlash(path), errors.Join(folderErr, fileErr, err)
}
