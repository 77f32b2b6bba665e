package roster

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/unicode/norm"
)

var archive = regexp.MustCompile(`(?i)\.(zip|rar|7z|tar|tgz|tar\.gz)$`)

// member is a file or folder of an archive.
type member struct {
	name string // as in a tree, in NFC; it may be unsafe
	mode fs.FileMode
	open func() (io.ReadCloser, error) // valid during the visit
}

// walkArchive visits the members of a zip or tar file. A fault of the archive is a refusalError.
func walkArchive(ctx context.Context, file string, visit func(member) error) error {
	checked := func(m member) error {
		m.name = norm.NFC.String(strings.ReplaceAll(strings.ToValidUTF8(m.name, "_"), `\`, "/"))
		for strings.HasPrefix(m.name, "./") {
			m.name = m.name[2:]
		}
		if m.name == "/" || m.name == "." { // some programs list the root
			return nil
		} else if m.mode.IsDir() && m.name != "" && !isFolder(m.name) {
			m.name += "/"
		}
		return cmp.Or(ctx.Err(), visit(m))
	}
	switch extension := strings.ToLower(path.Ext(file)); extension {
	case ".zip":
		return walkZip(file, checked)
	case ".rar", ".7z":
		return refusef("%s archives cannot be read; unpack it, or pack it as a zip", extension)
	default:
		return walkTar(file, extension != ".tar", checked)
	}
}

// damaged blames an error in reading an archive on the archive, unless it is the file system's.
func damaged(err error) error {
	if _, isSystem := errors.AsType[*fs.PathError](err); isSystem {
		return err
	}
	return refusef("the archive is damaged or of an unknown kind (%v); pack it again as a zip", err)
}

func walkZip(file string, visit func(member) error) error {
	data, err := os.Open(file)
	if err != nil {
		return err
	}
	defer data.Close()
	info, err := data.Stat()
	if err != nil {
		return err
	}
	r, err := zip.NewReader(rangeChecked{data}, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return damaged(err)
	}
	var legacy []byte
	for _, f := range r.File {
		if !utf8.ValidString(f.Name) {
			legacy = append(append(legacy, f.Name...), '/')
		}
	}
	decoder := nameEncoding(legacy).NewDecoder()
	for _, f := range r.File {
		m := member{name: f.Name, mode: f.Mode(), open: func() (io.ReadCloser, error) {
			if isEncrypted := f.Flags&1 != 0; isEncrypted {
				return nil, refusalError("the archive has a password; pack it again without one")
			}
			content, err := f.Open()
			if err != nil {
				return nil, damaged(err)
			}
			return content, nil
		}}
		// Many programs write UTF-8 without its flag, but a few Chinese names are valid UTF-8 by chance.
		if !utf8.ValidString(f.Name) || f.NonUTF8 && legacy != nil {
			m.name, _ = decoder.String(f.Name) // these decoders replace what they cannot read
		}
		if err := visit(m); err != nil {
			return err
		}
	}
	return nil
}

// rangeChecked keeps an impossible offset in an archive from looking like a failure of the file system.
type rangeChecked struct{ file *os.File }

func (r rangeChecked) ReadAt(data []byte, offset int64) (int, error) {
	if offset < 0 || offset > 1<<50 {
		return 0, zip.ErrFormat
	}
	return r.file.ReadAt(data, offset)
}

// nameEncoding returns the code page of a zip's names, which the format does not record.
// It takes the one in which they are common letters, and Big5 if both Chinese ones fit.
func nameEncoding(names []byte) encoding.Encoding {
	latin, big5, commonBig5, gb2312 := true, true, true, true
	isLetter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	for i := 0; i+1 < len(names); i++ {
		lead, trail := names[i], names[i+1]
		if lead < utf8.RuneSelf {
			continue
		}
		latin = latin && (lead <= 0xA0 || (lead <= 0xA5 || lead == 0xE1) && i > 0 && isLetter(names[i-1]))
		big5 = big5 && lead >= 0xA1 && lead <= 0xF9 && (trail >= 0x40 && trail <= 0x7E || trail >= 0xA1)
		commonBig5 = commonBig5 && lead <= 0xC6
		gb2312 = gb2312 && (lead >= 0xB0 || lead == 0xA1 || lead == 0xA3) && trail >= 0xA1
		i++
	}
	switch {
	case latin:
		return charmap.CodePage437
	case big5 && (commonBig5 || !gb2312):
		return traditionalchinese.Big5
	}
	if text, _ := simplifiedchinese.GBK.NewDecoder().Bytes(names); !slices.Contains([]rune(string(text)), utf8.RuneError) {
		return simplifiedchinese.GBK
	}
	return charmap.CodePage437
}

func walkTar(file string, compressed bool, visit func(member) error) error {
	data, err := os.Open(file)
	if err != nil {
		return err
	}
	defer data.Close()
	var stream io.Reader = data
	if compressed {
		stream, err = gzip.NewReader(data)
		if err != nil {
			return damaged(err)
		}
	}
	r := tar.NewReader(io.LimitReader(stream, maxClassBytes))
	for {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return damaged(err)
		}
		m := member{header.Name, header.FileInfo().Mode(), func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
		switch header.Typeflag {
		case tar.TypeXGlobalHeader:
			continue
		case tar.TypeLink:
			m.mode |= fs.ModeSymlink
		}
		if err := visit(m); err != nil {
			return err
		}
	}
}
