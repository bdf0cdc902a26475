package vocabulary

import "strings"

const (
	// libraryScopes start the names of functions in the runtimes and standard libraries of Go, Rust, C++ and Java.
	libraryScopes List = " runtime internal syscall sync reflect testing os io net bufio bytes strings strconv sort slices maps " +
		"fmt regexp unicode math time encoding compress crypto hash container context text log " +
		"std core alloc hashbrown java javax jdk sun "
	// libraryFunctions have no scope: the C library, and runtimes' own assembly.
	libraryFunctions List = " malloc calloc realloc free cfree memcpy memmove memset memcmp memchr memclr strlen strcmp " +
		"read write mmap munmap brk futex mallocgc growslice scanobject aeshashbody memeqbody cmpbody indexbytebody " +
		"gcwritebarrier gogo "
)

// IsLibraryFunction reports whether a function in a profile belongs to a runtime, a standard
// library or the kernel, rather than to the program.
func IsLibraryFunction(name string) bool {
	scope := name[:strings.IndexAny(name+".", "./:(")]
	return libraryScopes.Has(strings.TrimLeft(scope, "<")) && scope != name ||
		libraryFunctions.Has(strings.ToLower(name)) ||
		strings.HasPrefix(name, "__") || strings.HasPrefix(name, "_int_") || strings.HasPrefix(name, "_Py") ||
		strings.HasPrefix(name, "operator ") || strings.HasSuffix(name, "_[k]") ||
		strings.HasPrefix(name, "{") || strings.HasPrefix(name, "[")
}
