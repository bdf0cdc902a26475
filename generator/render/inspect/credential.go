package inspect

import (
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read"
	"benchbook/generator/vocabulary/privacy"
)

// WithoutCredentials returns a file as it may be shown in a log. Hosts and paths stay, since this
// is where users look up the names to write in a config.
func WithoutCredentials(file *read.File) *read.File {
	shown := *file
	shown.Tables = slice.Map(file.Tables, func(t *dataset.Table) *dataset.Table {
		t = t.View()
		t.Title = privacy.HideCredentials(t.Title)
		for i, d := range t.Dimensions {
			t.Dimensions[i] = d.Concealed(privacy.ColumnOf(d.Name).CredentialsOnly())
			t.Dimensions[i].Name = privacy.HideCredentials(d.Name)
		}
		for _, c := range t.Columns {
			c.Name = privacy.HideCredentials(c.Name)
		}
		return t
	})
	return &shown
}
