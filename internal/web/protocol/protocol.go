// Package protocol defines the messages between the page and its host. They are
// internal: the page and the host always come from the same build.
//
// A message is a JSON object. Its "type" is the name of its Go type, starting in lower
// case. The page's types, in internal/web/page/web/protocol.js, are generated from these:
//
//	go test ./internal/web/protocol -update
package protocol

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/playfield/playfield/internal/textfmt"
	"github.com/playfield/playfield/scene"
)

// Message goes from the host to the page.
type Message interface{ isMessage() }

// Request goes from the page to the host.
type Request interface{ isRequest() }

// Every message embeds one of these, and is listed in messages or requests.
type (
	message struct{}
	request struct{}
)

func (message) isMessage() {}
func (request) isRequest() {}

// TypeName returns the "type" of a Message or a Request.
func TypeName(value any) string {
	name := reflect.TypeOf(value).Name()
	return strings.ToLower(name[:1]) + name[1:]
}

// Encode returns a message's JSON.
func Encode(m Message) ([]byte, error) {
	fields, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	data := fmt.Appendf(nil, `{"type":%q`, TypeName(m))
	if len(fields) > len("{}") {
		data = append(data, ',')
	}
	return append(data, fields[1:]...), nil
}

// AppendFrame appends the JSON of a Frame message. It is Encode without reflection, for
// the one message that is sent on every tick.
func AppendFrame(data []byte, frame *scene.Frame) []byte {
	data = append(data, `{"type":"frame","frame":`...)
	return append(frame.AppendJSON(data), '}')
}

// Decode reads a request. It returns a value, never a pointer.
func Decode(data []byte) (Request, error) {
	var head struct{ Type string }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, unreadable(err)
	}
	for _, prototype := range requests {
		if TypeName(prototype) != head.Type {
			continue
		}
		decoded := reflect.New(reflect.TypeOf(prototype))
		if err := json.Unmarshal(data, decoded.Interface()); err != nil {
			return nil, unreadable(err)
		}
		return decoded.Elem().Interface().(Request), nil
	}
	return nil, fmt.Errorf("the page sent the unknown message %s; reload it", textfmt.Quote(head.Type))
}

func unreadable(err error) error {
	return fmt.Errorf("the page sent a message that cannot be read: %w", err)
}
