package tools

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"github.com/troupe/troupe/pkg/team"
)

const longestExpression = 2000

type calculation struct {
	Expression string `json:"expression" jsonschema:"Such as (129.99 * 3) * 0.85. No currency signs and no thousands separators."`
}

func calculateTool() team.Tool {
	return team.NewTool("calculate", "Work out an arithmetic expression, to 15 significant digits. It has + - * / % ^, comparisons, and: "+
		strings.Join(slices.Sorted(maps.Keys(arithmetic())), ", ")+".", calculate)
}

func arithmetic() map[string]any {
	return map[string]any{
		"pi": math.Pi, "e": math.E, "abs": math.Abs, "sqrt": math.Sqrt, "pow": math.Pow, "mod": math.Mod, "exp": math.Exp,
		"ln": math.Log, "log10": math.Log10, "log2": math.Log2, "sin": math.Sin, "cos": math.Cos, "tan": math.Tan,
		"floor": func(x float64) float64 { return math.Floor(tidy(x)) },
		"ceil":  func(x float64) float64 { return math.Ceil(tidy(x)) },
		"min":   func(x float64, more ...float64) float64 { return slices.Min(append(more, x)) },
		"max":   func(x float64, more ...float64) float64 { return slices.Max(append(more, x)) },
		"round": func(x float64, decimals ...float64) float64 {
			scale := math.Pow(10, append(decimals, 0)[0])
			return math.Round(tidy(x*scale)) / scale
		},
	}
}

func calculate(_ context.Context, args calculation) (team.Result, error) {
	switch text := args.Expression; {
	case len(text) > longestExpression:
		return team.Result{}, invalid("an expression may have at most %d bytes", longestExpression)
	case strings.Contains(text, "//") || strings.Contains(text, "/*"): // expr would drop the rest as a comment
		return team.Result{}, invalid("write floor(a / b) for a // b, and no comments")
	}
	env, check := arithmetic(), &arithmeticOnly{}
	program, err := expr.Compile(args.Expression, expr.Env(env), expr.DisableAllBuiltins(), expr.Optimize(false), expr.Patch(check))
	if check.refused {
		return team.Result{}, invalid("only arithmetic on numbers is allowed")
	}
	var value any
	if err == nil {
		value, err = expr.Run(program, env)
	}
	if err != nil {
		return team.Result{}, invalid("%w", err)
	}
	switch value := value.(type) {
	case bool:
		return team.Result{Text: strconv.FormatBool(value)}, nil
	case float64:
		if finite(value) {
			return team.Result{Text: number(value)}, nil
		}
	}
	return team.Result{}, invalid("the result is not a finite number: is there a division by zero?")
}

// arithmeticOnly refuses all that could loop or allocate, and turns integers, which would overflow
// in silence, into floats.
type arithmeticOnly struct{ refused bool }

func (a *arithmeticOnly) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IntegerNode:
		ast.Patch(node, &ast.FloatNode{Value: float64(n.Value)})
	case *ast.BinaryNode:
		a.refused = a.refused || n.Operator == ".."
		if n.Operator == "%" {
			ast.Patch(node, &ast.CallNode{Callee: &ast.IdentifierNode{Value: "mod"}, Arguments: []ast.Node{n.Left, n.Right}})
		}
	case *ast.FloatNode, *ast.UnaryNode, *ast.IdentifierNode, *ast.CallNode:
	default:
		a.refused = true
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// number writes the digits that a float holds, so that 0.1 + 0.2 is 0.3.
func number(x float64) string { return strconv.FormatFloat(x, 'g', 15, 64) }

func tidy(x float64) float64 {
	tidied, _ := strconv.ParseFloat(number(x), 64) // it parses whatever FormatFloat writes
	return tidied
}
