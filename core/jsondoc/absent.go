package jsondoc

// OrNull gives JSON's null for a zero value.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// OrEmpty gives JSON's [] for a nil list.
func OrEmpty[T any](list []T) []T { return append([]T{}, list...) }
