package archive

// The names of an archive's own files, at its top.
const (
	manifestName = "manifest.json"
	pageName     = "index.html"
	readmeName   = "README.txt"
	configName   = "config.toml"
)

// formatVersion is the layout that this version writes, and the newest that it reads.
const formatVersion = 1

// A manifest says what an archive holds.
type manifest struct {
	Format     int    `json:"format"`
	Benchbook  string `json:"benchbook"` // the version that wrote it
	Experiment string `json:"experiment"`
	Config     string `json:"config"`
	// Files has the SHA-256 of every file but the manifest, in hex.
	Files map[string]string `json:"files"`
	// Dimensions are those by which the figures are labelled.
	Dimensions []string `json:"dimensions"`
	Figures    []figure `json:"figures"`
}
