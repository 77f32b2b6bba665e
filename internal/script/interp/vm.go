package interp

func (in *Interp) execute(*frame) Value { panic("no evaluator yet") }
