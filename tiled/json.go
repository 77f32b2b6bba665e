package tiled

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/playfield/playfield/internal/files"
	"github.com/playfield/playfield/internal/textfmt"
)

// listItemNames maps the key of each JSON list to the TMX element name of its items.
var listItemNames = map[string]string{"layers": "layer", "tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}

// textFields are those for which null means absent. In a number's place, null is how
// JavaScript writes NaN, so it is kept and then rejected like any other word.
var textFields = strings.Fields(`name class type template source image encoding compression orientation renderorder draworder
	objectalignment tilerendersize fillmode mode backgroundcolor tintcolor transparentcolor properties tileproperties data
	object objectgroup tileset tileoffset text animation polygon polyline point ellipse capsule visible infinite repeatx repeaty`)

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
	case value.Type == gjson.Null && (slices.Contains(textFields, field) || listItemNames[field] != ""):
	case field == "properties":
		return n.addProperties(value, depth+1)
	case field == "data" && value.IsArray():
		n.text = []byte(value.Raw[1 : len(value.Raw)-1])
	case field == "data":
		n.text = []byte(value.String())
	case field == "object" || field == "tileset" || field == "objectgroup" || field == "tileoffset":
		return n.addJSON(field, value, depth+1)
	case field == "point" || field == "ellipse" || field == "capsule" || field == "text" || field == "animation":
		if value.Type != gjson.False {
			n.add(field, value)
		}
	case field == "polygon" || field == "polyline":
		var points []string
		for _, point := range value.ForEach {
			points = append(points, point.Get("x").String()+","+point.Get("y").String())
		}
		n.add(field, value).attrs["points"] = strings.Join(points, " ")
	case field == "tileproperties": // before Tiled 1.2
		for id, properties := range value.ForEach {
			tile := n.add(field, properties)
			tile.attrs["id"] = id.Str
			if err := tile.addProperties(properties, depth+2); err != nil {
				return err
			}
		}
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
