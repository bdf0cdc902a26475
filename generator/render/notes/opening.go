package notes

import "bytes"

// OpensWithView reports whether the note places a view before any text of its own.
func (n *Note) OpensWithView() bool {
	_, front := ReadFrontMatter(n.source)
	rest, isDirective := bytes.CutPrefix(bytes.TrimSpace(n.source[front:]), []byte("{{"))
	return isDirective && bytes.HasPrefix(bytes.TrimSpace(rest), []byte("view"))
}
