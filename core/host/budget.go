package host

// Budget is the room that a host gives the list of skills in its prompt.
type Budget struct {
	// Size is the room for a user's skills, in Unit.
	Size int
	Unit string
	// Assumption says for which model and settings the size holds.
	Assumption string
	// Cost is the room that a skill takes, in full and by name alone.
	Cost func(Listing) (full, bare int)
	// StopsAtFirst says that once a skill does not fit, no later one gets its text.
	StopsAtFirst bool
	// LeavesOut says that a skill which does not fit loses its name too.
	LeavesOut bool
}

// Listing is one skill in the model's list.
type Listing struct{ Name, Text, Path string }

// Usage is an estimate of how a list fits a budget.
type Usage struct {
	// Wanted is the room that the list would take in full.
	Wanted int
	// Cut names the skills that do not fit.
	Cut []string
}

// Fit fills the budget with skills, which must be in order of name.
func (b *Budget) Fit(skills []Listing) Usage {
	var usage Usage
	left := b.Size
	for _, each := range skills {
		full, bare := b.Cost(each)
		usage.Wanted += full
		left -= bare
	}
	for _, each := range skills {
		full, bare := b.Cost(each)
		isClosed := b.StopsAtFirst && len(usage.Cut) > 0
		if full > bare && (isClosed || full-bare > left) {
			usage.Cut = append(usage.Cut, each.Name)
		} else {
			left -= full - bare
		}
	}
	return usage
}
