package css

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// maxValue bounds a resolved value, since a chain of var() can double at each step.
const maxValue = 4096

// maxDepth bounds how far fallbacks and aliases are followed.
const maxDepth = 16

// Scope is the variables in force on the root element, resolved as a browser resolves them.
type Scope struct {
	file    *text.File
	winners map[string]*Variable
	values  map[string]string // absent for a variable that is void
	// Cycles lists the rings of variables that refer to each other. Every member is void.
	Cycles [][]*Variable
}

// Resolve applies the global declarations, and then those of a theme's rules if any are given.
func (s *Sheet) Resolve(theme ...*Rule) *Scope {
	scope := &Scope{
		file:    s.File,
		winners: make(map[string]*Variable, len(s.Variables)),
		values:  make(map[string]string, len(s.Variables)),
	}
	for _, v := range s.Variables {
		themed := v.Rule != nil && slices.Contains(theme, v.Rule)
		if themed || v.Global() && v.outranks(scope.winners[v.Name]) {
			scope.winners[v.Name] = v
		}
	}
	r := resolver{Scope: scope, state: make(map[*Variable]int, len(s.Variables)), cyclic: map[*Variable]bool{}}
	for _, v := range s.Variables {
		r.visit(scope.winners[v.Name])
	}
	return scope
}

// outranks reports whether a global declaration replaces an earlier one, which may be nil. A theme's always stays.
func (v *Variable) outranks(earlier *Variable) bool {
	if earlier == nil {
		return true
	}
	return earlier.Global() && (v.Important || !earlier.Important)
}

// Variable is the declaration that wins a name, or nil.
func (s *Scope) Variable(name string) *Variable { return s.winners[name] }

// Value is a variable with every var() replaced. It is not found if it is undeclared or void.
func (s *Scope) Value(name string) (string, bool) {
	value, found := s.values[name]
	return value, found
}

// Substitute resolves the value of any declaration of the sheet.
func (s *Scope) Substitute(v *Variable) (string, bool) {
	if len(v.Uses) == 0 {
		return v.Value, true
	}
	value, ok := s.substitute(v.ValueSpan, v.Uses, 0)
	return js.Squeeze(StripComments(value)), ok
}

func (s *Scope) substitute(span text.Span, uses []Use, depth int) (string, bool) {
	var out strings.Builder
	for i, use := range uses {
		if use.Call.Start >= span.End {
			break
		}
		if !span.Covers(use.Call) {
			continue // inside a fallback that is dealt with
		}
		value, ok := s.values[use.Name]
		isClosed := use.Call.End > use.Span.End
		if !ok && use.HasFallback && isClosed && depth < maxDepth {
			value, ok = s.substitute(s.fallbackOf(use), uses[i+1:], depth+1)
		}
		if !ok || out.Len() > maxValue {
			return "", false
		}
		out.WriteString(s.file.Text[span.Start:use.Call.Start])
		out.WriteString(strings.TrimSpace(value))
		span.Start = use.Call.End
	}
	return out.String() + s.file.Slice(span), true
}

// fallbackOf is the text between a call's comma and its closing parenthesis.
func (s *Scope) fallbackOf(use Use) text.Span {
	start := use.Span.End + strings.IndexByte(s.file.Text[use.Span.End:], ',') + 1
	return text.Span{Start: start, End: max(start, use.Call.End-1)}
}

// Chain follows plain aliases from a declaration: --meta, --muted.
func (s *Scope) Chain(v *Variable) []*Variable {
	var chain []*Variable
	for v != nil && !slices.Contains(chain, v) && len(chain) < maxDepth {
		chain = append(chain, v)
		isAlias := len(v.Uses) > 0 && v.Uses[0].Call == v.ValueSpan
		if !isAlias {
			break
		}
		v = s.winners[v.Uses[0].Name]
	}
	return chain
}

// DependsOn reports whether a variable is another, or leads to it through var().
func (s *Scope) DependsOn(name, other string) bool {
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0 && !seen[other]; queue = queue[1:] {
		v := s.winners[queue[0]]
		if v == nil {
			continue
		}
		for _, use := range v.Uses {
			if !seen[use.Name] {
				seen[use.Name] = true
				queue = append(queue, use.Name)
			}
		}
	}
	return seen[other]
}

const resolved = -1

type resolver struct {
	*Scope
	// state is a variable's position on the path plus one, or resolved.
	state  map[*Variable]int
	path   []*Variable
	cyclic map[*Variable]bool
}

// visit resolves a variable after all that it uses.
func (r *resolver) visit(v *Variable) {
	state := r.state[v]
	if v == nil || state == resolved {
		return
	}
	if isOnPath := state > 0; isOnPath {
		r.recordCycle(r.path[state-1:])
		return
	}
	r.path = append(r.path, v)
	r.state[v] = len(r.path)
	for _, use := range v.Uses {
		r.visit(r.winners[use.Name])
	}
	r.path = r.path[:len(r.path)-1]
	r.state[v] = resolved
	if value, ok := r.Substitute(v); ok && !r.cyclic[v] {
		r.values[v.Name] = value
	}
}

// recordCycle keeps a ring, unless it starts or ends in one that is known.
func (r *resolver) recordCycle(ring []*Variable) {
	if r.cyclic[ring[0]] || r.cyclic[ring[len(ring)-1]] {
		return
	}
	r.Cycles = append(r.Cycles, slices.Clone(ring))
	for _, member := range ring {
		r.cyclic[member] = true
	}
}
