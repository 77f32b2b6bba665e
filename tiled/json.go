package tiled

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// listItemNames maps the key of each JSON list to the TMX element name of its items.
var listItemNames = map[string]string{"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}

// parseJSON parses a JSON file into TMX's structure. A file that does not state its type is
// assumed to be of the given kind.
func parseJSON(doc *document, kind string) (*node, error) {
	if err := json.Unmarshal([]byte(doc.text), &struct{}{}); err != nil {
		return nil, fmt.Errorf("%w; save it again from Tiled", files.ExplainJSON(doc.text, 1, err))
	}
	value := gjson.Parse(doc.text)
	stated := value.Get("type").Str
	if stated == "" && value.Get("tilecount").Exists() {
		stated = "tileset"
	}
	top := &node{doc: doc}
	if err := top.addJSON(cmp.Or(stated, kind), value, 1); err != nil {
		return nil, err
	}
	return top.children[0], nil
}

// add appends an empty child, with value's position in the file for error messages.
func (n *node) add(name string, value gjson.Result) *node {
	child := &node{name: name, attrs: map[string]string{}, doc: n.doc, offset: value.Index}
	n.children = append(n.children, child)
	return child
}

// addJSON appends a JSON object as the element that TMX has for it.
func (n *node) addJSON(name string, object gjson.Result, depth int) error {
	child := n.add(name, object)
	if depth > maxNesting {
		return child.tooDeep()
	}
	if !object.IsObject() {
		return child.errorf("%s is not a %s; save the file again from Tiled", textfmt.Quote(object.Raw), name)
	}
	for key, value := range object.ForEach {
		if err := child.addField(key.Str, value, depth); err != nil {
			return err
		}
	}
	if name != "layer" || depth == 1 {
		return nil
	}
	switch kind := Kind(child.attrs["type"]); kind {
	case TileLayer:
		data := child.add("data", object)
		data.attrs = child.attrs
		data.text = child.text
		for chunk := range child.all("chunk") {
			data.children = append(data.children, chunk)
		}
	case ObjectLayer, ImageLayer, Group:
		child.name = string(kind)
	default:
		return child.errorf("the layer's type is %s; use tilelayer, objectgroup, imagelayer or group", textfmt.Quote(string(kind)))
	}
	return nil
}

func (n *node) addField(field string, value gjson.Result, depth int) error {
	switch {
	case value.Type == gjson.Null:
	case field == "properties":
		return n.addProperties(value, depth+1)
	case field == "data" && value.IsArray():
		n.text = []byte(value.Raw[1 : len(value.Raw)-1])
	case field == "data":
		n.text = []byte(value.String())
	case field == "object" || field == "tileset":
		return n.addJSON(field, value, depth+1)
	case listItemNames[field] != "":
		for key, item := range value.ForEach {
			if err := n.addJSON(listItemNames[field], item, depth+1); err != nil {
				return err
			}
			if value.IsObject() { // before Tiled 1.2, tiles were keyed by id
				n.children[len(n.children)-1].attrs["id"] = key.Str
			}
		}
	case value.Type == gjson.String:
		n.attrs[field] = value.Str
	default:
		n.attrs[field] = value.Raw
	}
	return nil
}

// addProperties takes a list of properties, or an object that is keyed by their
// names, as in a class property and before Tiled 1.2.
func (n *node) addProperties(properties gjson.Result, depth int) error {
	list := n.add("properties", properties)
	if depth > maxNesting {
		return list.tooDeep()
	}
	for name, value := range properties.ForEach {
		property := list.add("property", value)
		if properties.IsArray() {
			name, value = value.Get("name"), value.Get("value")
		}
		property.attrs["name"] = name.Str
		if value.IsObject() {
			property.attrs["type"] = "class"
			if err := property.addProperties(value, depth+2); err != nil {
				return err
			}
		} else if !value.IsArray() {
			property.attrs["value"] = value.String()
		}
	}
	return nil
}
