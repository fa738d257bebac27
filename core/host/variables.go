package host

import "od-lsp/core/body"

// Variable finds one that the host replaces in some sort of body.
func (h *Host) Variable(name string) (body.Variable, bool) {
	if h.Body == nil {
		return body.Variable{}, false
	}
	return h.Body.Variable(name)
}

// IsVariable reports whether any host replaces a variable in some sort of body.
func IsVariable(name string) bool {
	for _, each := range All {
		if _, found := each.Variable(name); found {
			return true
		}
	}
	return false
}
