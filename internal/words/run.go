package words

import "slices"

// IndexRun returns the first place where a run of words stands in a row among others, or -1.
// An empty run stands nowhere.
func IndexRun(all, run []string) int {
	for at := 0; len(run) > 0 && at+len(run) <= len(all); at++ {
		if slices.Equal(all[at:at+len(run)], run) {
			return at
		}
	}
	return -1
}

// HasRun reports whether a run of words stands in a row among others.
func HasRun(all, run []string) bool { return IndexRun(all, run) >= 0 }
