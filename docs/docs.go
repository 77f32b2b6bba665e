// Package docs holds the pages of the manual that the studio shows. It is public only because
// a package can embed nothing outside its own folder.
package docs

import "embed"

// Lessons holds lessons.md, each lesson's guide as lessons/NAME.md, and lessons/titles.json,
// which has their titles in each of the page's languages.
//
//go:embed lessons.md lessons/*.md lessons/titles.json
var Lessons embed.FS
