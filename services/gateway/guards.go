package gateway

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/rs/cors"
	"golang.org/x/sync/semaphore"

	"github.com/troupe/troupe/services/gateway/internal/desk"
)

// maxOpenRequests bounds the memory that waiting and streaming requests can take.
const maxOpenRequests = 20_000

func shedLoad(next http.Handler) http.Handler {
	open := semaphore.NewWeighted(maxOpenRequests)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if open.TryAcquire(1) {
			defer open.Release(1)
		} else if r.URL.Path != "/healthz" { // a full gateway is not one to restart
			desk.WriteProblem(w, r, desk.Refuse(http.StatusServiceUnavailable, "too many requests are open; try again shortly"))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// CheckOrigins reports an entry that could never match a browser's Origin header.
func CheckOrigins(origins []string) error {
	_, err := allowOrigins(origins, http.NotFoundHandler())
	return err
}

// allowOrigins lets the listed pages read answers, and keeps other pages from even sending messages.
func allowOrigins(listed []string, next http.Handler) (http.Handler, error) {
	var origins []string
	protection := http.NewCrossOriginProtection()
	for _, origin := range listed {
		origin = strings.ToLower(strings.TrimSuffix(origin, "/"))
		if origin != "*" && (strings.Contains(origin, "*") || protection.AddTrustedOrigin(origin) != nil) {
			return nil, fmt.Errorf("origin %q: write it as https://shop.example, with no path, or as * for any", origin)
		}
		origins = append(origins, origin)
	}
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		desk.WriteProblem(w, r, desk.Refuse(http.StatusForbidden, "Origin: this page is not listed; the operator can add it with --origin"))
	}))
	if !slices.Contains(origins, "*") {
		next = protection.Handler(next)
	}
	if len(origins) == 0 { // to the library, an empty list means any
		return next, nil
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins, AllowedHeaders: []string{"*"}, MaxAge: 3600,
		AllowedMethods: []string{http.MethodGet, http.MethodPost, http.MethodDelete},
		ExposedHeaders: []string{"Retry-After", "Location"},
	}).Handler(next), nil
}
