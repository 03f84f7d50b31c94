package graph

import (
	"fmt"
	"strings"
)

var mermaidText = strings.NewReplacer("#", "#35;", `"`, "#quot;", "<", "#lt;", ">", "#gt;", "`", "#96;", "\n", " ")

// Mermaid draws the graph as a Mermaid flowchart. Conditional edges are dotted.
func (c *Compiled[S]) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n  start([start])\n")
	for i, n := range c.nodes {
		fmt.Fprintf(&b, "  n%d[\"%s\"]\n", i, mermaidText.Replace(n.name))
	}
	fmt.Fprintf(&b, "  n%d([\"end\"])\n", len(c.nodes))
	for _, i := range c.start {
		fmt.Fprintf(&b, "  start --> n%d\n", i)
	}
	for i, n := range c.nodes {
		for _, target := range n.then {
			fmt.Fprintf(&b, "  n%d --> n%d\n", i, c.index[target])
		}
		for _, target := range n.targets {
			fmt.Fprintf(&b, "  n%d -.-> n%d\n", i, c.index[target])
		}
	}
	return b.String()
}
