package batch

// StepSingly makes a batch step each game by itself, and reports whether it stepped in groups.
func (b *Batch) StepSingly() (grouped bool) {
	for _, w := range b.pool.workers {
		grouped = w.groups.grouper != nil
		w.groups.grouper = nil
	}
	return grouped
}

// RunAlone makes one thread run all the workers for some steps, as when cores are busy.
func (b *Batch) RunAlone(steps int) { b.pool.contention = &contention{aloneFor: steps} }
