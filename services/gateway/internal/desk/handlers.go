package desk

import "net/http"

// Handler serves a request whose caller has been admitted. An error becomes a problem document.
type Handler func(w http.ResponseWriter, r *http.Request, caller Caller) error

// Public serves anyone within their rate limit.
func (d *Desk) Public(handle Handler) http.Handler { return d.PublicWith(WriteProblem, handle) }

// PublicWith is Public for a door whose errors have a shape of their own.
func (d *Desk) PublicWith(refuse func(http.ResponseWriter, *http.Request, error), handle Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		caller, err := d.Admit(r)
		if err == nil {
			err = handle(w, r, caller)
		}
		if err != nil {
			refuse(w, r, err)
		}
	})
}

// ErrOperatorOnly refuses a request that lacks the operator's token.
var ErrOperatorOnly = Refuse(http.StatusUnauthorized, "this needs the operator's token: send Authorization: Bearer and the value of TROUPE_ADMIN_TOKEN")

// Operator serves only the operator.
func (d *Desk) Operator(handle Handler) http.Handler {
	return d.Public(func(w http.ResponseWriter, r *http.Request, caller Caller) error {
		switch {
		case caller.Operator:
			return handle(w, r, caller)
		case caller.Key != nil:
			return Refuse(http.StatusForbidden, "a chat key may only chat; this needs the operator's token")
		default:
			return ErrOperatorOnly
		}
	})
}
