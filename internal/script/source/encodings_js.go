package source

// decodeLegacy knows no encoding, since a site reads no files and the tables are large.
func decodeLegacy(string, []byte) ([]byte, bool) { return nil, false }
