package tiled

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

func parseXML(doc *document) (*node, error) {
	decoder := xml.NewDecoder(strings.NewReader(doc.text))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	open := []*node{{}} // the first only holds the root
	for {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return nil, explainXML(decoder, err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			n := &node{name: token.Name.Local, attrs: make(map[string]string, len(token.Attr)), doc: doc, offset: offset}
			if len(open) > maxNesting {
				return nil, n.tooDeep()
			}
			for _, attr := range token.Attr {
				n.attrs[attr.Name.Local] = attr.Value
			}
			if n.name == "tile" && (parent.name == "data" || parent.name == "chunk") {
				parent.text = fmt.Appendf(parent.text, "%d,", n.tile())
			} else {
				parent.children = append(parent.children, n)
			}
			open = append(open, n)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) == 1 {
				return parent, nil
			}
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
}

func explainXML(decoder *xml.Decoder, err error) error {
	cause := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = syntax.Msg
	}
	if strings.HasSuffix(cause, "EOF") {
		cause = "it is cut short"
	}
	line, _ := decoder.InputPos()
	return fmt.Errorf("line %d: not valid XML (%s); save it again from Tiled", line, cause)
}
