package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding names the way a file's text is stored.
type Encoding string

// The encodings that Decode tells apart. Whatever is not valid UTF-8 or UTF-16 is taken for Latin-1.
const (
	UTF8    Encoding = "UTF-8"
	UTF16LE Encoding = "UTF-16LE"
	UTF16BE Encoding = "UTF-16BE"
	Latin1  Encoding = "Latin-1"
	Binary  Encoding = "binary"
)

// BOM is the byte-order mark in UTF-8.
const BOM = "\uFEFF"

const sniffedBytes = 8000

// Content is a file's text as an editor shows it: valid UTF-8, with no byte-order mark.
type Content struct {
	Text     string // empty for a binary file
	Encoding Encoding
	HasBOM   bool
}

// Decode works out how raw is encoded and returns its text.
func Decode(raw string) Content {
	content := Content{Text: raw, Encoding: sniff(raw)}
	switch content.Encoding {
	case UTF16LE:
		content.Text = convert(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), raw)
	case UTF16BE:
		content.Text = convert(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), raw)
	case Latin1:
		content.Text = convertStrayBytes(raw)
	case Binary:
		content.Text = ""
	case UTF8:
	}
	content.Text, content.HasBOM = strings.CutPrefix(content.Text, BOM)
	return content
}

func sniff(raw string) Encoding {
	head := raw[:min(len(raw), sniffedBytes)]
	switch {
	case strings.HasPrefix(raw, "\xff\xfe"):
		return UTF16LE
	case strings.HasPrefix(raw, "\xfe\xff"):
		return UTF16BE
	case strings.IndexByte(head, 0) >= 0:
		return sniffUnmarkedUTF16(head)
	case utf8.ValidString(raw):
		return UTF8
	}
	return Latin1
}

// sniffUnmarkedUTF16 knows UTF-16 by its ASCII characters, each of which has a zero byte on the same side.
func sniffUnmarkedUTF16(head string) Encoding {
	isASCII := func(b byte) bool { return b >= ' ' && b < 0x7f || b == '\n' || b == '\r' || b == '\t' }
	little, big := 0, 0
	for i := 0; i+1 < len(head); i += 2 {
		switch {
		case head[i] == 0 && head[i+1] == 0:
			return Binary
		case head[i+1] == 0 && isASCII(head[i]):
			little++
		case head[i] == 0 && isASCII(head[i+1]):
			big++
		}
	}
	switch enough := max(4, len(head)*3/8); {
	case little >= enough:
		return UTF16LE
	case big >= enough:
		return UTF16BE
	}
	return Binary
}

func convert(from encoding.Encoding, raw string) string {
	decoded, _ := from.NewDecoder().String(raw) // Decoders replace what they cannot read.
	return decoded
}

// convertStrayBytes keeps valid UTF-8, so that one bad byte does not garble the rest of a file.
func convertStrayBytes(raw string) string {
	var out strings.Builder
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRuneInString(raw[i:])
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[i])
		}
		out.WriteRune(r)
		i += size
	}
	return out.String()
}
