package protocol

// GetStockSound asks for a stock sound or track, which the host synthesises. The answer is a StockSound.
type GetStockSound struct {
	request
	Name string `json:"name"`
}

// StockSound is a WAV file. Data is empty if the host has no such sound.
type StockSound struct {
	message
	Name string `json:"name"`
	Data []byte `json:"data,omitempty"`
}
