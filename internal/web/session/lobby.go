package session

type lobby struct{}

func (*lobby) ticked() {}
