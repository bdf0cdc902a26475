package scaffold

import (
	"bytes"
	_ "embed"
	"io/fs"
	"regexp"
	"strings"

	"benchbook/generator/diag"
)

// WorkflowPath is where the result of Workflow belongs, from the top of a repository.
const WorkflowPath = ".github/workflows/pages.yml"

const actionForm = "OWNER/REPO/PATH@REF"

//go:embed pages.yml
var pagesWorkflow []byte

// Workflow returns a GitHub workflow that publishes a site with the benchbook
// action found at action, which has the form OWNER/REPO/PATH@REF.
func Workflow(action string) ([]byte, error) {
	// None of these characters means anything to YAML or to GitHub's expressions.
	form := regexp.MustCompile(`^\w[\w-]*(/[\w.-]+){2,}@\w[\w.+/-]*$`)
	location, _, _ := strings.Cut(action, "@")
	if !form.MatchString(action) || !fs.ValidPath(location) {
		return nil, diag.Position{}.Errorf("action %q does not have the form %s", action, actionForm).
			WithHint("name a repository that holds benchbook's source, and a tag, branch or commit: OWNER/REPO/.github/actions/benchbook@main")
	}
	return bytes.Replace(pagesWorkflow, []byte(actionForm), []byte(action), 1), nil
}
