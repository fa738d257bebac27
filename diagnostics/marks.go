package diagnostics

// MarkEach has an editor underline each of the finding's related places, and offer its fixes there.
// A report and a baseline still know it as one finding.
func (f *Finding) MarkEach() *Finding {
	f.marksEach = true
	return f
}

// Marks gives the finding once for each place that an editor underlines in an open file.
func (f *Finding) Marks() []*Finding {
	if !f.marksEach || len(f.Related) == 0 {
		return []*Finding{f}
	}
	var marks []*Finding
	if !f.AboutWholeFile() {
		marks = append(marks, f)
	}
	for _, related := range f.Related {
		mark := *f
		mark.Place, mark.Related = related.Place, nil
		marks = append(marks, &mark)
	}
	return marks
}
