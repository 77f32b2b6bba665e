package protocol

var (
	menuRequests = []Request{}
	menuMessages = []Message{}
)
