package tiled

import "cmp"

// template holds an object's defaults. Its Tile is already converted to the map's tile ids.
type template struct {
	Object
	points []Point // of a polygon or polyline
}

var noTemplate = template{Object: Object{Visible: true, Shape: "rectangle"}}

func (r *reader) readObjects(layer *node) ([]Object, error) {
	var objects []Object
	for n := range layer.all("object") {
		r.objects++
		if r.objects > maxObjects {
			return nil, n.errorf("the map has more than the limit of %d objects; remove some", maxObjects)
		}
		object, err := r.readObject(n)
		if err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func (r *reader) readObject(n *node) (object Object, err error) {
	base := &noTemplate
	if n.attrs["template"] != "" {
		base, err = loadExternal(r, n, "template", "template", r.templates, r.readTemplate)
		if err != nil {
			return Object{}, err
		}
	}
	applied := base.apply(n)
	object = applied.Object
	pivot := Point{object.X, object.Y}
	if n.number("opacity", 1) != 1 {
		r.skip("the opacity of single objects")
	}
	if own := n.tile(); own != 0 {
		if set, _ := findTile(r.ownTilesets, own); set == nil {
			return Object{}, n.errorf("object %d: %w", object.ID, unknownTileError(own))
		}
	}
	var tile tileInfo
	if set, id := findTile(r.result.tilesets, object.Tile); set != nil {
		tile = set.tiles[id]
		object.Class = cmp.Or(object.Class, tile.class)
		object.Width = cmp.Or(object.Width, float64(set.image(id).Region.Dx()))
		object.Height = cmp.Or(object.Height, float64(set.image(id).Region.Dy()))
		// The conversions prevent a fused multiply-add, which would round differently on some
		// platforms.
		object.X -= float64(object.Width * float64(set.anchor.x) / 2)
		object.Y -= float64(object.Height * float64(set.anchor.y) / 2)
	}
	object.Outline = outline(object, applied.points, pivot)
	r.points += len(object.Outline)
	if r.points > maxPoints {
		return Object{}, n.errorf("the objects have more than the limit of %d points in all; remove some", maxPoints)
	}
	object.Properties, err = r.readProperties(n, tile.properties, base.Properties)
	return object, err
}

// apply returns an object with n's attributes, and the template's values for those that n
// lacks. It leaves out Properties.
func (t *template) apply(n *node) template {
	shape, points := readShape(n)
	if shape == "" {
		shape, points = t.Shape, t.points
	}
	return template{points: points, Object: Object{
		Shape:    shape,
		ID:       n.count("id", 1<<31-1),
		Name:     cmp.Or(n.attrs["name"], t.Name),
		Class:    cmp.Or(n.class(), t.Class),
		X:        n.number("x", 0),
		Y:        n.number("y", 0),
		Width:    n.number("width", t.Width),
		Height:   n.number("height", t.Height),
		Rotation: n.number("rotation", t.Rotation),
		Tile:     cmp.Or(n.tile(), t.Tile),
		Visible:  n.flag("visible", t.Visible),
	}}
}

func (r *reader) readTemplate(root *node) (*template, error) {
	n := root.child("object")
	if n == nil {
		return nil, root.errorf("the template has no object; save it again from Tiled")
	}
	t := noTemplate.apply(n)
	var err error
	t.Properties, err = r.readProperties(n)
	if err != nil || t.Tile == 0 {
		return &t, err
	}
	reference := root.child("tileset")
	if reference == nil {
		return nil, n.errorf("the template has a tile but no tileset; save it again from Tiled")
	}
	placed, err := r.placeTileset(reference)
	if err != nil {
		return nil, err
	}
	set, id := findTile([]placedTileset{placed}, t.Tile)
	if set == nil {
		return nil, n.errorf("%w", unknownTileError(t.Tile))
	}
	first := r.result.firstID(set)
	if first > int(idMask)-id {
		return nil, reference.errorf("the tilesets have more than the limit of %d tiles in all; remove one", int(idMask))
	}
	t.Tile = t.Tile&^idMask | Tile(first+id)
	return &t, nil
}
