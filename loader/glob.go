package loader

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

var (
	errExcluded = errors.New("matches the exclude option")
	errFiltered = errors.New("does not match the filter option")
)

// admit says why the globs leave a file out, if they do.
func (o Options) admit(file string) error {
	switch {
	case slices.ContainsFunc(o.Exclude, func(glob string) bool { return matches(glob, file, true) }):
		return errExcluded
	case len(o.Filter) > 0 && !slices.ContainsFunc(o.Filter, func(glob string) bool { return matches(glob, file, strings.Contains(glob, "/")) }):
		return errFiltered
	}
	return nil
}

// matches tries the file and, if asked, each folder above it. A glob with no slash but a last one is tried on names.
func matches(glob, file string, orFolder bool) bool {
	glob = strings.TrimSuffix(glob, "/")
	isBare := !strings.Contains(glob, "/")
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	for ; file != "." && file != "/"; file = path.Dir(file) {
		name := file
		if isBare {
			name = path.Base(file)
		}
		if matched := doublestar.MatchUnvalidated(glob, name); matched || !orFolder {
			return matched
		}
	}
	return false
}
