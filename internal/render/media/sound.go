package media

import (
	"bytes"
	"encoding/binary"
)

// IsSound reports whether data has the structure of a WAV, Ogg or MP3 file. The
// samples themselves are decoded by the browser.
//
// A content-type library is not enough here. Those match only the first bytes, so they
// accept a WAV with no data chunk or junk behind an MP3 sync word, which would then be
// silent with no warning.
func IsSound(data []byte) bool { return isWAV(data) || isOgg(data) || isMP3(data) }

// isWAV looks for a format chunk and then a data chunk.
func isWAV(data []byte) bool {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "WAVE" {
		return false
	}
	hasFormat := false
	for data = data[12:]; len(data) >= 8; {
		id := string(data[:4])
		size := int64(binary.LittleEndian.Uint32(data[4:]))
		if id == "data" {
			return hasFormat
		}
		hasFormat = hasFormat || id == "fmt " && size >= 16
		data = data[min(8+size+size&1, int64(len(data))):]
	}
	return false
}

// isOgg looks for a first page that starts an audio stream.
func isOgg(data []byte) bool {
	const header = 27 // its last byte counts the segment sizes that follow
	if len(data) < header || string(data[:5]) != "OggS\x00" {
		return false
	}
	packet := data[min(header+int(data[header-1]), len(data)):]
	return bytes.HasPrefix(packet, []byte("\x01vorbis")) || bytes.HasPrefix(packet, []byte("OpusHead"))
}

// isMP3 looks for two Layer III frames in a row, after any ID3 tag.
func isMP3(data []byte) bool {
	if len(data) >= 10 && string(data[:3]) == "ID3" {
		size := 10 + int(data[6])<<21 + int(data[7])<<14 + int(data[8])<<7 + int(data[9])
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	first := mp3FrameSize(data)
	return first > 0 && mp3FrameSize(data[min(first, len(data)):]) > 0
}

// mp3FrameSize returns the length of the frame that data starts with, or 0.
func mp3FrameSize(data []byte) int {
	if len(data) < 4 || data[0] != 0xff || data[1]&0xe6 != 0xe2 {
		return 0
	}
	version := data[1] >> 3 & 3
	rate := [4]int{44100, 48000, 32000}[data[2]>>2&3] * [4]int{1, 0, 2, 4}[version] / 4
	samples, kbps := 576, [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[data[2]>>4]
	if version == 3 { // MPEG-1
		samples, kbps = 1152, [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[data[2]>>4]
	}
	if rate == 0 || kbps == 0 {
		return 0
	}
	return samples/8*kbps*1000/rate + int(data[2]>>1&1)
}
