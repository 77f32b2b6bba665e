//go:build !js

package rings

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/playfield/playfield/tiled"
)

// shapeNames are the classes of the tileset's terrain.
var shapeNames = [shapeCount]string{
	"", "solid", "platform", "slope", "ramp_low", "ramp_high",
	"curve_1", "curve_2", "curve_3", "curve_4", "curve_5", "curve_6", "curve_7",
}

const loopClass = "loop"

// The usual names in maps that were made for other games, as fold writes them.
var (
	entityAliases = map[entity][]string{
		start:  strings.Fields("player player1 hero spawn spawnpoint playerspawn playerstart startpoint startposition"),
		goal:   strings.Fields("exit finish"),
		ring:   strings.Fields("coin"),
		spikes: strings.Fields("spike"),
	}
	collisionNames  = strings.Fields("collision collisions collider colliders")
	groundNames     = strings.Fields("solid solids wall walls ground")
	backgroundWords = strings.Fields("background backgrounds bg backdrop sky parallax scenery decor deco decoration decorations")
	foregroundWords = strings.Fields("foreground fg above overlay")

	collidesProperties = strings.Fields("collides collide collision collidable collider solid issolid blocked")
	oneWayProperties   = strings.Fields("oneway isoneway jumpthrough")
	harmfulProperties  = strings.Fields("isspike spike spikes islethal lethal deadly hazard")
)

// fold drops a name's case, spaces and punctuation.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// role is what an item is in the level. The zero role is scenery.
type role struct {
	shape   cell
	entity  entity
	loop    bool
	aliased bool // it has another game's name for the entity
}

func entityNamed(name string) entity {
	for t, info := range entities {
		if fold(info.name) == fold(name) {
			return entity(t)
		}
	}
	return noEntity
}

// roleNamed returns the role that a class stands for.
func roleNamed(class string) role {
	name := fold(class)
	if shape := slices.IndexFunc(shapeNames[:], func(known string) bool { return fold(known) == name }); shape >= 0 {
		return role{shape: cell(shape)}
	}
	for t, aliases := range entityAliases {
		if slices.Contains(aliases, name) {
			return role{entity: t, aliased: true}
		}
	}
	return role{entity: entityNamed(name), loop: name == loopClass}
}

// traits is what the properties of a tile, an object or a layer say.
type traits struct {
	collides, passable bool // neither, if they do not say
	oneWay, harmful    bool
}

func (im *importer) readTraits(properties map[string]string) (t traits) {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		key, value := fold(name), strings.ToLower(strings.TrimSpace(properties[name]))
		on, off := value == "true" || value == "1" || value == "yes", value == "false" || value == "0" || value == "no"
		switch {
		case key == "bodytype" && value == "static":
			t.collides = true
		case key == "bodytype":
			im.warnings.add(fmt.Sprintf(`the property %q is ignored where it is %.40q; only "static" is solid`, name, properties[name]))
		case !slices.Contains(slices.Concat(collidesProperties, oneWayProperties, harmfulProperties), key):
			im.warnings.properties[name] = true
		case !on && !off:
			im.warnings.add(fmt.Sprintf("the property %q is ignored where it is %.40q; use true or false", name, properties[name]))
		case slices.Contains(collidesProperties, key):
			t.collides, t.passable = on, off
		case slices.Contains(oneWayProperties, key):
			t.oneWay = t.oneWay || on
		default:
			t.harmful = t.harmful || on
		}
	}
	return t
}

// tileKind is what is the same wherever a tile is used.
type tileKind struct {
	tiled.TileInfo
	traits
	class   string
	named   role         // by its class
	builtIn bool         // it is from Rings' tileset, whose image only stands in for the game's art
	art     *image.NRGBA // its image, once loaded is set
	loaded  bool
}

func (im *importer) kindOf(tile tiled.Tile) *tileKind {
	kind := im.tiles[tile.ID()]
	if kind == nil {
		kind = &tileKind{TileInfo: im.Info(tile), class: im.Class(tile)}
		kind.named = roleNamed(kind.class)
		kind.traits = im.readTraits(kind.Properties)
		kind.builtIn = path.Base(kind.Image.Path) == "rings.png" && (kind.named != role{} || kind.class == "blank")
		im.tiles[tile.ID()] = kind
	}
	return kind
}

// hasFullShape reports whether the tile has a collision shape for the whole of it. A tileset
// that bothers with those gives one to every solid tile.
func (k *tileKind) hasFullShape() bool {
	size := k.Image.Region.Size()
	return slices.ContainsFunc(k.Shapes, func(o tiled.Object) bool {
		return o.Shape == "rectangle" && o.Width*o.Height >= 0.9*float64(size.X*size.Y)
	})
}

// mapLayer is a layer with what its name and properties say.
type mapLayer struct {
	*tiled.Layer
	traits
	on      []layer // the collision layers, or none for both
	ground  bool    // its plain shapes are solid
	scenery bool    // its name or its parallax says that it is not played on
	front   bool    // it is drawn over the runner
	objects []item
}

// readRoles decides what each layer and object is.
func (im *importer) readRoles() {
	for name := range im.Properties {
		im.warnings.properties[name] = true
	}
	im.layers = make([]mapLayer, len(im.Layers))
	var groups []*mapLayer
	for i := range im.Layers {
		l := &im.layers[i]
		l.Layer = &im.Layers[i]
		groups = groups[:l.Depth]
		im.readLayer(l, groups)
		groups = append(groups, l)
	}
	// A foreground is the terrain if nothing else is, and failing that so is a background.
	for _, front := range []bool{true, false} {
		if im.hasTerrain() {
			break
		}
		for i := range im.layers {
			if l := &im.layers[i]; l.scenery && l.front == front && l.Parallax == (tiled.Point{X: 1, Y: 1}) {
				l.scenery, l.front = false, false
			}
		}
	}
}

func (im *importer) readLayer(l *mapLayer, groups []*mapLayer) {
	name := fold(l.Name)
	words := strings.FieldsFunc(strings.ToLower(l.Name), func(r rune) bool { return !unicode.IsLetter(r) })
	mentions := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	l.traits = im.readTraits(l.Properties)
	l.on = map[string][]layer{"a": {layerA}, "b": {layerB}}[name]
	l.collides = l.collides || !l.passable && mentions(collisionNames) && !slices.Contains(words, "no")
	l.ground = slices.Contains(groundNames, name)
	if !l.collides && !l.ground {
		l.front = mentions(foregroundWords) || slices.ContainsFunc(groups, func(g *mapLayer) bool { return g.front })
		l.scenery = l.front || mentions(backgroundWords) || l.Parallax != tiled.Point{X: 1, Y: 1} ||
			slices.ContainsFunc(groups, func(g *mapLayer) bool { return g.scenery })
	}
	im.marksSolids = im.marksSolids || l.collides && len(l.Cells)+len(l.Objects) > 0
	for _, c := range l.Cells {
		kind := im.kindOf(c.Tile)
		im.marksSolids = im.marksSolids || l.Visible && (kind.collides || kind.hasFullShape())
	}
	for _, i := range l.DrawOrder {
		l.objects = append(l.objects, im.objectItem(l, &l.Objects[i]))
	}
}

// hasTerrain reports whether a tile layer or a collision layer gives the level any terrain.
func (im *importer) hasTerrain() bool {
	for it := range im.items {
		if it.shape != empty && it.inPlay() && (it.object == nil || it.layer.collides || it.traits.collides) {
			return true
		}
	}
	return false
}

// decide gives an item its role, where its class has not. It leaves a remark if the result may
// come as a surprise.
func (im *importer) decide(it *item) {
	l, t, class := it.layer, it.traits, it.class
	hasShapes := it.kind != nil && len(it.kind.Shapes) > 0
	isShape := it.kind == nil && it.object.Shape != "point" && it.object.Shape != "text"
	marked := t.collides || t.oneWay || l.collides || l.oneWay || hasShapes ||
		isShape && (slices.Contains(collisionNames, fold(class)) || slices.Contains(groundNames, fold(class)) || l.ground && it.object.Class == "")
	switch {
	case it.role != role{}:
		if it.shape != empty && (t.passable || l.passable) {
			it.shape = empty
		}
	case (t.harmful || l.harmful) && !l.scenery:
		it.entity = spikes
	case t.passable || l.passable && !t.collides || it.kind != nil && it.kind.builtIn:
	case l.scenery && it.kind != nil:
		if marked || it.object == nil && !im.marksSolids {
			it.remark = "not solid, because the layer's name or parallax makes it scenery"
		}
	case marked && (it.kind != nil || isShape), it.object == nil && class == "" && !im.marksSolids:
		it.shape = solid
	case it.kind == nil:
		it.remark = "left out, because it has no class that Rings knows"
		if class != "" {
			it.remark = fmt.Sprintf("left out, because Rings does not know %.40q", class)
		}
	case class != "":
		it.remark = fmt.Sprintf("only scenery, because Rings does not know %.40q", class)
	case it.object == nil:
		it.remark = "not solid, because the map marks other tiles as colliding"
	}
	if it.shape == solid && (t.oneWay || l.oneWay) {
		it.shape = platform
	}
}

// objectItem identifies an object by its class, or else by its name.
func (im *importer) objectItem(l *mapLayer, o *tiled.Object) item {
	it := item{layer: l, object: o, tile: o.Tile, flips: flipsOf(o.Tile), visible: l.Visible && o.Visible}
	if o.Tile != 0 {
		it.kind = im.kindOf(o.Tile)
	}
	it.traits = im.readTraits(o.Properties)
	it.role = roleNamed(o.Class)
	if named := roleNamed(o.Name); it.role == (role{}) && (o.Class == "" || named.entity == start) {
		it.role = named
	}
	it.at = im.footCell(&it)
	it.class = cmp.Or(o.Class, o.Name)
	return it
}
