package shop

import "github.com/troupe/troupe/pkg/protocol"

// Vision describes the product in a shopper's photos.
var Vision = protocol.Agent[Photos, Description]{Name: "vision"}

// Photos are the pictures of one message.
type Photos struct {
	Images []protocol.File `json:"images"`
}

// Description is what a photo shows, in words that a search can use.
type Description struct {
	// Kind is the sort of product, such as "hiking boots". It is empty if the photo shows none.
	Kind string `json:"kind"`
	// Details are its colours, materials and features.
	Details string `json:"details"`
}
