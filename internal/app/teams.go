package app

import "errors"

func checkTeams(map[string][]byte) error { return errors.New("this build runs no team files") }
