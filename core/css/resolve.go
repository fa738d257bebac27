package css

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// maxValue bounds a resolved value, since a chain of var() can double at each step.
const maxValue = 4096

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
	scope := &Scope{file: s.File, winners: make(map[string]*Variable, len(s.Variables)), values: make(map[string]string, len(s.Variables))}
	for _, v := range s.Variables {
		earlier := scope.winners[v.Name]
		themed := v.Rule != nil && slices.Contains(theme, v.Rule)
		if themed || v.Global() && (earlier == nil || (v.Important || !earlier.Important) && earlier.Global()) {
			scope.winners[v.Name] = v
		}
	}
	r := resolver{Scope: scope, state: make(map[*Variable]int, len(s.Variables)), cyclic: map[*Variable]bool{}}
	for _, v := range s.Variables {
		r.visit(scope.winners[v.Name])
	}
	return scope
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
		if fallback := use.Call; !ok && use.HasFallback && fallback.End > use.Span.End && depth < 16 {
			fallback.Start = use.Span.End + strings.IndexByte(s.file.Text[use.Span.End:], ',') + 1
			fallback.End = max(fallback.Start, fallback.End-1)
			value, ok = s.substitute(fallback, uses[i+1:], depth+1)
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

// Chain follows plain aliases from a declaration: --meta, --muted.
func (s *Scope) Chain(v *Variable) []*Variable {
	var chain []*Variable
	for v != nil && !slices.Contains(chain, v) && len(chain) < 16 {
		if chain = append(chain, v); len(v.Uses) == 0 || v.Uses[0].Call != v.ValueSpan {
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
		if v := s.winners[queue[0]]; v != nil {
			for _, use := range v.Uses {
				if !seen[use.Name] {
					seen[use.Name], queue = true, append(queue, use.Name)
				}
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

func (r *resolver) visit(v *Variable) {
	switch state := r.state[v]; {
	case v == nil || state == resolved:
		return
	case state > 0:
		if !r.cyclic[v] && !r.cyclic[r.path[len(r.path)-1]] {
			ring := slices.Clone(r.path[state-1:])
			r.Cycles = append(r.Cycles, ring)
			for _, member := range ring {
				r.cyclic[member] = true
			}
		}
		return
	}
	r.path = append(r.path, v)
	r.state[v] = len(r.path)
	for _, use := range v.Uses {
		r.visit(r.winners[use.Name])
	}
	r.path, r.state[v] = r.path[:len(r.path)-1], resolved
	if value, ok := r.Substitute(v); ok && !r.cyclic[v] {
		r.values[v.Name] = value
	}
}
