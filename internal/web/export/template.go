package export

import (
	"encoding/json"
	"maps"
	"slices"
)

// templateFile is where a studio's site keeps its siteTemplate.
const templateFile = "content/site.json"

// siteTemplate tells the studio how to make one game's site from the files of its own.
// The page adds plan.json, with a worker.Project.
type siteTemplate struct {
	// Texts are the entry points, in which the page replaces @TITLE@ and v@HASH@.
	Texts map[string]string `json:"texts"`
	// Shared and Versioned name the files to copy, at the top and in the version's folder.
	Shared    []string `json:"shared"`
	Versioned []string `json:"versioned"`
}

// newTemplate takes the page and the files of a version's folder, without any plan or content.
func newTemplate(page []byte, versioned Files) []byte {
	template := siteTemplate{Texts: map[string]string{}, Versioned: versioned.names()}
	site := entryPoints(page, versioned["icon.svg"], "@TITLE@", "data-site")
	for _, side := range iconSizes {
		template.Shared = append(template.Shared, iconName(side))
	}
	versioned = maps.Clone(versioned)
	versioned["plan.json"] = nil
	topNames := site.names()
	site.addVersion("v@HASH@", versioned)
	for _, name := range topNames {
		if !slices.Contains(template.Shared, name) {
			template.Texts[name] = string(site[name])
		}
	}
	data, _ := json.Marshal(template) // strings cannot fail
	return data
}
