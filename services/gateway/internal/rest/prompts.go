package rest

import "net/http"

func (h door) mountPrompts(*http.ServeMux) {}
