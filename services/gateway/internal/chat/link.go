package chat

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
)

// moduleSyntax is what a plain script must not hold, and the comments that it need not.
var moduleSyntax = regexp.MustCompile(`(?m)^import .*;\r?$|^export |^ */\*\*(?s:.*?)\*/|^ *//.*$`)

// link joins the modules into one plain script, so that a site needs one tag and one request. They
// share a scope there: their top-level names must differ, and only start may act on loading.
func link(look Look) ([]byte, error) {
	code, err := join("web/*.js")
	if err != nil {
		return nil, err
	}
	css, err := join("web/styles/*.css")
	if err != nil {
		return nil, err
	}
	settings, err := json.Marshal(map[string]any{"look": look, "css": string(css)})
	return fmt.Appendf(nil, "(() => {\n\"use strict\";\n%s\nstart(%s);\n})();\n", moduleSyntax.ReplaceAll(code, nil), settings), err
}

func join(pattern string) (all []byte, err error) {
	names, err := fs.Glob(web, pattern)
	for _, name := range names {
		data, err := web.ReadFile(name)
		if err != nil {
			return nil, err
		}
		all = append(all, data...)
	}
	return all, err
}
