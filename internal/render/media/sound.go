package media

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/playfield/playfield/internal/render/media/container"
)

// ErrUnplayable marks a WAV or Ogg file whose structure is right, but which would be silent.
var ErrUnplayable = errors.New("browsers cannot play it")

const soundRemedy = "export it as MP3 or 16-bit PCM WAV from a sound editor such as Audacity"

// CheckSound returns nil for a WAV, Ogg or MP3 file that Chromium can decode, as far as its
// structure shows. The samples themselves are decoded by the browser.
//
// A content-type library is not enough here. Those match only the first bytes, so they
// accept a WAV with no data chunk or junk behind an MP3 sync word, which would then be
// silent with no warning.
func CheckSound(data []byte) error {
	switch {
	case container.IsRIFF(data, "WAVE"):
		return checkWAV(data)
	case hasPrefix(data, "OggS\x00"):
		return checkOgg(data)
	}
	// Two Layer III frames in a row make an MP3.
	frames := skipID3(data)
	first, _ := mp3Frame(frames)
	second, _ := mp3Frame(frames[min(first, len(frames)):])
	switch {
	case first > 0 && second > 0:
		return nil
	case first >= len(frames) && len(data) > 0:
		return truncatedSound("MP3")
	case len(frames) >= 2 && frames[0] == 0xff && frames[1]&0xe6 == 0xe4:
		return errors.New("it is an MP2 sound (MPEG Layer II), not an MP3; " + soundRemedy)
	}
	return wrongFormat(frames, "a WAV, MP3 or Ogg sound", soundRemedy)
}

func truncatedSound(format string) error {
	return fmt.Errorf("the %s sound is truncated: it ends too soon; copy or download it again", format)
}

func unplayable(cause string) error {
	return fmt.Errorf("%s, so %w; %s", cause, ErrUnplayable, soundRemedy)
}

// checkWAV looks for a format chunk and then a data chunk.
func checkWAV(data []byte) error {
	var format []byte
	for id, body := range container.Chunks(data[12:]) {
		switch {
		case id == "fmt " && len(body) >= 16:
			format = body
		case id == "data" && format == nil:
			return errors.New("the WAV sound is damaged: it has no format chunk; " + soundRemedy)
		case id == "data" && len(body) == 0 && bytes.HasSuffix(data, []byte("data\x00\x00\x00\x00")):
			return fmt.Errorf("it has no samples, so %w; record or export it again", ErrUnplayable)
		case id == "data":
			return checkWAVFormat(format)
		}
	}
	return truncatedSound("WAV")
}

// compressedWAVs names the usual format tags that browsers lack.
var compressedWAVs = map[uint16]string{0x02: "Microsoft ADPCM", 0x11: "IMA ADPCM", 0x20: "Yamaha ADPCM", 0x31: "GSM", 0x50: "MP2"}

func checkWAVFormat(format []byte) error {
	const pcm, float, aLaw, muLaw, mp3, extensible = 1, 3, 6, 7, 0x55, 0xfffe
	const minRate, maxRate, maxChannels = 3000, 768000, 32
	le := binary.LittleEndian
	tag, channels, rate, depth := le.Uint16(format), le.Uint16(format[2:]), le.Uint32(format[4:]), le.Uint16(format[14:])
	if tag == extensible && len(format) >= 26 {
		tag = le.Uint16(format[24:]) // the start of the subformat's GUID
	}
	switch {
	case compressedWAVs[tag] != "":
		return unplayable("it is a WAV with " + compressedWAVs[tag] + " encoding")
	case !slices.Contains([]uint16{pcm, float, aLaw, muLaw, mp3}, tag):
		return unplayable(fmt.Sprintf("it is a WAV with the unusual encoding 0x%04x", tag))
	case tag == pcm && depth > 32, tag == float && depth != 32:
		return unplayable(fmt.Sprintf("it is a WAV with %d-bit samples", depth))
	case rate < minRate || rate > maxRate:
		return fmt.Errorf("its sample rate is %d Hz, so %w; resample it to 44100 Hz in a sound editor such as Audacity", rate, ErrUnplayable)
	case channels < 1 || channels > maxChannels:
		return unplayable(fmt.Sprintf("it has %d channels", channels))
	}
	return nil
}

// oggCodecs names other codecs by the start of their first packet.
var oggCodecs = map[string]string{"\x7fFLAC": "FLAC sound", "Speex": "Speex sound", "\x80theora": "Theora video", "fishead": "a Skeleton index"}

// checkOgg looks for a first page that starts a Vorbis or Opus stream, and a whole page of samples.
func checkOgg(data []byte) error {
	packet, _ := splitOggPage(data)
	if len(packet) == 0 {
		return truncatedSound("Ogg")
	}
	if !hasPrefix(packet, "\x01vorbis") && !hasPrefix(packet, "OpusHead") {
		content := "an unknown codec"
		for prefix, name := range oggCodecs {
			if hasPrefix(packet, prefix) {
				content = name
			}
		}
		return fmt.Errorf("it is an Ogg file with %s, not Vorbis or Opus; %s", content, soundRemedy)
	}
	for page := data; ; {
		_, rest := splitOggPage(page)
		if rest == nil {
			return fmt.Errorf("it ends before its first samples, so %w; copy or download it again", ErrUnplayable)
		}
		if position := int64(binary.LittleEndian.Uint64(page[6:])); position > 0 { // 0 on the pages of headers
			return nil
		}
		page = rest
	}
}

// splitOggPage returns the body of the page that data starts with, and what follows it. rest is
// nil if the page is cut short.
func splitOggPage(data []byte) (body, rest []byte) {
	const header = 27 // its last byte counts the segment sizes that follow
	if len(data) < header || len(data) < header+int(data[header-1]) {
		return nil, nil
	}
	start := header + int(data[header-1])
	end := start
	for _, size := range data[header:start] {
		end += int(size)
	}
	if end > len(data) {
		return data[start:], nil
	}
	return data[start:end], data[end:]
}

// skipID3 returns what follows any ID3 tags and their padding.
func skipID3(data []byte) []byte {
	const header, hasFooter = 10, 0x10
	for len(data) >= header && hasPrefix(data, "ID3") && data[3] < ' ' {
		size := header + int(data[6])<<21 + int(data[7])<<14 + int(data[8])<<7 + int(data[9])
		if data[5]&hasFooter != 0 && hasPrefix(data[min(size, len(data)):], "3DI") {
			size += header
		}
		data = bytes.TrimLeft(data[min(size, len(data)):], "\x00")
	}
	return data
}

// mp3Frame returns the size and the duration of the frame that data starts with, or 0.
func mp3Frame(data []byte) (size int, seconds float64) {
	if len(data) < 4 || data[0] != 0xff || data[1]&0xe6 != 0xe2 {
		return 0, 0
	}
	version := data[1] >> 3 & 3
	rate := [4]int{44100, 48000, 32000}[data[2]>>2&3] * [4]int{1, 0, 2, 4}[version] / 4
	samples, kbps := 576, [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[data[2]>>4]
	if version == 3 { // MPEG-1
		samples, kbps = 1152, [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[data[2]>>4]
	}
	if rate == 0 || kbps == 0 {
		return 0, 0
	}
	return samples/8*kbps*1000/rate + int(data[2]>>1&1), float64(samples) / float64(rate)
}
