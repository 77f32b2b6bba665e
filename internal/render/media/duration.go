package media

import (
	"encoding/binary"

	"github.com/playfield/playfield/internal/render/media/container"
)

// SoundDuration returns the seconds of a WAV, Ogg or MP3 file, or 0 if its structure does not tell.
func SoundDuration(data []byte) float64 {
	switch {
	case container.IsRIFF(data, "WAVE"):
		return wavDuration(data)
	case hasPrefix(data, "OggS\x00"):
		return oggDuration(data)
	}
	return mp3Duration(skipID3(data))
}

func wavDuration(data []byte) float64 {
	const mp3Tag = 0x55
	var tag uint16
	var byteRate uint32
	for id, body := range container.Chunks(data[12:]) {
		switch {
		case id == "fmt " && len(body) >= 16:
			tag, byteRate = binary.LittleEndian.Uint16(body), binary.LittleEndian.Uint32(body[8:])
		case id == "data" && tag == mp3Tag:
			return mp3Duration(body)
		case id == "data" && byteRate > 0:
			return float64(len(body)) / float64(byteRate)
		}
	}
	return 0
}

// oggDuration uses the last page's position, which counts the samples so far.
func oggDuration(data []byte) float64 {
	const opusRate = 48000
	var rate, skipped, samples int64
	switch head, _ := splitOggPage(data); {
	case len(head) >= 16 && hasPrefix(head, "\x01vorbis"):
		rate = int64(binary.LittleEndian.Uint32(head[12:]))
	case len(head) >= 12 && hasPrefix(head, "OpusHead"):
		rate, skipped = opusRate, int64(binary.LittleEndian.Uint16(head[10:]))
	}
	for page := data; hasPrefix(page, "OggS"); {
		_, rest := splitOggPage(page)
		if rest != nil {
			samples = max(samples, int64(binary.LittleEndian.Uint64(page[6:])))
		}
		page = rest
	}
	if rate == 0 {
		return 0
	}
	return float64(max(samples-skipped, 0)) / float64(rate)
}

// mp3Duration counts the frames, since their sizes vary.
func mp3Duration(frames []byte) (seconds float64) {
	for len(frames) > 0 && !hasPrefix(frames, "TAG") && !hasPrefix(frames, "APETAGEX") {
		size, length := mp3Frame(frames)
		seconds += length
		frames = frames[min(max(size, 1), len(frames)):]
	}
	return seconds
}
