package main

import (
	"github.com/spf13/pflag"

	"github.com/troupe/troupe/services/gateway"
)

func pageFlags(flags *pflag.FlagSet, pages *gateway.Pages) {
	look := &pages.Chat
	flags.StringVar(&look.Name, "chat-name", "", "`name` at the top of the chat")
	flags.StringVar(&look.Greeting, "chat-greeting", "", "`text` with which the chat opens")
	flags.StringArrayVar(&look.Suggestions, "chat-suggestion", nil, "first `question` that the chat offers; may repeat")
	checked := func(setting *string) func(string) error {
		return func(value string) error {
			*setting = value
			return pages.Check()
		}
	}
	flags.Func("chat-color", "the chat's `colour`, such as #1f6f54", checked(&look.Color))
	flags.Func("trace-url", "`address` of a trace, such as http://localhost:16686/trace/{trace_id}, for the console's links", checked(&pages.TraceURL))
}
