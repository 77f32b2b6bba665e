// Package docs holds the pages of the manual that the studio shows. It is public only because
// a package can embed nothing outside its own folder.
package docs

import "embed"

// Lessons holds lessons.md, and each lesson's guide as lessons/NAME.md.
//
//go:embed lessons.md lessons/*.md
var Lessons embed.FS
