package tiled

import (
	"cmp"
	"image/color"
	"maps"

	"github.com/playfield/playfield/internal/textfmt"
)

// reader builds one map.
type reader struct {
	result      Map
	read        func(path string) (string, error)
	tilesets    map[string]*tileset // by path
	templates   map[string]*template
	ownTilesets []placedTileset // the map's own, without those that templates bring

	files, cells, objects, points, properties int // counted against the limits
}

var layerKinds = map[string]Kind{"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": Group}

func (r *reader) readMap(root *node) error {
	if orientation := cmp.Or(root.attrs["orientation"], "orthogonal"); orientation != "orthogonal" {
		return root.errorf("the map's orientation is %s, and only orthogonal maps can be read; change it in Map > Map Properties", textfmt.Quote(orientation))
	}
	m := &r.result
	m.Infinite = root.flag("infinite", false)
	m.Width, m.Height = root.integer("width", 0, maxCoordinate), root.integer("height", 0, maxCoordinate)
	m.TileWidth, m.TileHeight = root.integer("tilewidth", 1, maxCoordinate), root.integer("tileheight", 1, maxCoordinate)
	m.Background = root.color("backgroundcolor", color.NRGBA{})
	m.ParallaxOrigin = root.point("parallaxorigin", 0)
	r.skipUnless(root, "renderorder", "right-down", "the tile render order")
	if root.doc.err != nil {
		return root.doc.err
	}
	if !m.Infinite && int64(m.Width)*int64(m.Height) > maxLayerCells {
		return root.errorf("the map is %d by %d cells, and the limit is %d in a layer; use Map > Resize Map", m.Width, m.Height, maxLayerCells)
	}
	if err := r.countCells(root); err != nil {
		return err
	}
	var err error
	m.Properties, err = r.readProperties(root)
	if err != nil {
		return err
	}
	if err := r.readTilesets(root); err != nil {
		return err
	}
	if err := r.readLayers(root, Layer{Depth: -1, Visible: true, Tint: white, Parallax: Point{1, 1}}); err != nil {
		return err
	}
	return root.doc.err
}

// readLayers appends the layers inside a group, or inside the map itself.
func (r *reader) readLayers(parent *node, group Layer) error {
	for _, n := range parent.children {
		kind, ok := layerKinds[n.name]
		if !ok {
			continue
		}
		layer := Layer{
			Name:    n.attrs["name"],
			Kind:    kind,
			Depth:   group.Depth + 1,
			Visible: n.flag("visible", true) && group.Visible,
			OffsetX: n.number("offsetx", 0) + group.OffsetX,
			OffsetY: n.number("offsety", 0) + group.OffsetY,
		}
		r.readAppearance(n, &layer, group)
		var err error
		layer.Properties, err = r.readProperties(n, group.Properties)
		if err != nil {
			return err
		}
		switch kind {
		case TileLayer:
			layer.Cells, err = r.readCells(n)
		case ObjectLayer:
			layer.Objects, err = r.readObjects(n)
			layer.DrawOrder = drawOrder(n)
		}
		r.result.Layers = append(r.result.Layers, layer)
		if kind == Group {
			err = r.readLayers(n, layer)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readProperties returns an element's properties merged over the inherited ones. Later maps in
// inherited override earlier ones. It returns nil if there are none.
func (r *reader) readProperties(n *node, inherited ...map[string]string) (map[string]string, error) {
	all := map[string]string{}
	for _, properties := range inherited {
		maps.Copy(all, properties)
	}
	if err := collectProperties(n, "", all); err != nil || len(all) == 0 {
		return nil, err
	}
	r.properties += len(all)
	if r.properties > maxProperties {
		return nil, n.errorf("the map has more than the limit of %d properties, counting inherited ones; remove some", maxProperties)
	}
	return all, nil
}

func collectProperties(n *node, prefix string, into map[string]string) error {
	list := n.child("properties")
	if list == nil {
		return nil
	}
	for property := range list.all("property") {
		name := prefix + property.attrs["name"]
		value, stated := property.attrs["value"]
		switch {
		case len(name) > maxPropertyName:
			return property.errorf("the property name %s is longer than the limit of %d bytes; shorten it", textfmt.Quote(name), maxPropertyName)
		case property.attrs["type"] == "class":
			if err := collectProperties(property, name+".", into); err != nil {
				return err
			}
		case stated || len(property.children) > 0:
			into[name] = value
		default:
			into[name] = string(property.text) // a text of several lines
		}
	}
	return nil
}
