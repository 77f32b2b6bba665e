package batch

// StepSingly makes a batch step each game by itself, and reports whether it stepped in groups.
func (b *Batch) StepSingly() (grouped bool) {
	for _, w := range b.pool.workers {
		grouped = w.groups.grouper != nil
		w.groups.grouper = nil
	}
	return grouped
}
